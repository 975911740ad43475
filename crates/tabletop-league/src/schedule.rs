//! Who plays whom. A fixture is one group's games, in which each entry has every seat once.
//!
//! The entries stand in a circle. A pattern picks one table's worth of places in it, and a round
//! turns that pattern once round the circle, with one fixture at each stop. So in every round all
//! entries play equally often. How often two entries meet depends only on how far apart they stand,
//! and the patterns are chosen to make that even. They repeat, so that a group has several fixtures to
//! play for each time that its programs are started.

use tabletop::Random;

/// The most patterns, unless a large class needs more for everyone to meet.
const FEW_PATTERNS: usize = 12;
const TRIES_PER_PATTERN: usize = 4_000;

pub(crate) struct Schedule {
    circle: Vec<usize>,
    patterns: Vec<Vec<usize>>,
    rounds: u64,
}

impl Schedule {
    /// A schedule in which each of `entries` plays about `games`. One with more games begins with
    /// the same fixtures.
    pub(crate) fn new(mut entries: Vec<usize>, seats: usize, games: u32, seed: u64) -> Self {
        if entries.len() < seats {
            return Self { circle: entries, patterns: Vec::new(), rounds: 0 };
        }
        let mut random = Random::new(seed);
        random.shuffle(&mut entries);
        // In a round an entry is in as many groups as there are seats, and has each seat in each.
        let per_round = (seats * seats) as u64;
        let rounds = ((u64::from(games) + per_round / 2) / per_round).max(1);
        Self { patterns: patterns(entries.len(), seats, &mut random), circle: entries, rounds }
    }

    /// Fixtures are numbered from 1.
    pub(crate) fn fixtures(&self) -> u64 {
        self.rounds * self.circle.len() as u64
    }

    /// The entries that play a fixture, in the seats of its first game.
    pub(crate) fn group(&self, fixture: u64) -> Vec<usize> {
        let size = self.circle.len();
        let (round, stop) =
            (((fixture - 1) / size as u64) as usize, ((fixture - 1) % size as u64) as usize);
        let pattern = self.patterns[round % self.patterns.len()].iter();
        let mut group: Vec<_> = pattern.map(|place| self.circle[(stop + place) % size]).collect();
        // Turning the table keeps everyone's neighbours, so they change from one repeat to the next.
        let turns = round / self.patterns.len() % (group.len() - 1);
        group[1..].rotate_left(turns);
        group
    }

    /// Each group's fixtures. Groups that follow each other share entries where they can.
    pub(crate) fn fixtures_by_group(&self) -> Vec<Vec<u64>> {
        let size = self.circle.len();
        let mut groups = Vec::new();
        for (at, pattern) in self.patterns.iter().enumerate().take(self.rounds as usize) {
            // Stepping by the gap between two places keeps one entry at the table.
            let (step, mut stop, mut visited) =
                ((pattern[1] + size - pattern[0]) % size, 0, vec![false; size]);
            for _ in 0..size {
                while std::mem::replace(&mut visited[stop], true) {
                    stop = (stop + 1) % size;
                }
                let rounds = (at as u64..self.rounds).step_by(self.patterns.len());
                groups.push(rounds.map(|round| 1 + round * size as u64 + stop as u64).collect());
                stop = (stop + step) % size;
            }
        }
        groups
    }
}

/// By distance round the circle, how often the patterns seat two entries together.
struct Meetings {
    counts: Vec<i64>,
    /// The sum of their squares, which is least when they are even.
    unevenness: i64,
}

impl Meetings {
    fn new(size: usize) -> Self {
        Self { counts: vec![0; size], unevenness: 0 }
    }

    /// Adds a pattern's meetings, or with -1 takes them away. Gives the unevenness then.
    fn add(&mut self, pattern: &[usize], times: i64) -> i64 {
        let size = self.counts.len();
        for &from in pattern {
            for &to in pattern.iter().filter(|&&to| to != from) {
                let count = &mut self.counts[(size + to - from) % size];
                self.unevenness += times * (2 * *count + times);
                *count += times;
            }
        }
        self.unevenness
    }
}

/// The most even cycle of patterns that can be found, and the shortest of those.
fn patterns(size: usize, seats: usize, random: &mut Random) -> Vec<Vec<usize>> {
    let (meetings_each, opponents) = (seats * (seats - 1), size - 1);
    // The variance of the meetings with each opponent, over the square of their mean.
    let spread = |count: usize, unevenness: usize| {
        let meetings = count * meetings_each;
        (opponents * unevenness - meetings * meetings) as f64 / (meetings * meetings) as f64
    };
    // It is least if no opponent is met twice more than another, which cannot always be arranged.
    let ideal = |&count: &usize| {
        let (each, left_over) =
            (count * meetings_each / opponents, count * meetings_each % opponents);
        spread(count, opponents * each * each + left_over * (2 * each + 1))
    };
    let mut counts = Vec::from_iter(1..=FEW_PATTERNS.max((2 * opponents).div_ceil(meetings_each)));
    counts.sort_by(|a, b| ideal(a).total_cmp(&ideal(b)));

    let (mut best, mut best_spread) = (Vec::new(), f64::INFINITY);
    for count in counts.into_iter().take(FEW_PATTERNS) {
        if ideal(&count) < best_spread {
            let (patterns, unevenness) = search(size, seats, count, random);
            if spread(count, unevenness) < best_spread {
                (best, best_spread) = (patterns, spread(count, unevenness));
            }
        }
    }
    put_in_order(&mut best, size);
    best
}

/// Changes one place at a time, and keeps each change that is no worse. Gives the unevenness too.
fn search(
    size: usize,
    seats: usize,
    count: usize,
    random: &mut Random,
) -> (Vec<Vec<usize>>, usize) {
    let (mut patterns, mut meetings) = (vec![Vec::from_iter(0..seats); count], Meetings::new(size));
    meetings.add(&patterns[0], count as i64);
    for at in (0..count).cycle().take(count * TRIES_PER_PATTERN) {
        let (place, mut changed) = (random.below(size as u32) as usize, patterns[at].clone());
        if changed.contains(&place) {
            continue;
        }
        changed[random.below(seats as u32) as usize] = place;
        let before = meetings.unevenness;
        meetings.add(&patterns[at], -1);
        if meetings.add(&changed, 1) <= before {
            patterns[at] = changed;
        } else {
            meetings.add(&changed, -1);
            meetings.add(&patterns[at], 1);
        }
    }
    (patterns, meetings.unevenness as usize)
}

/// A league may end between repeats, so each next pattern is the one that evens things most.
fn put_in_order(patterns: &mut [Vec<usize>], size: usize) {
    let (mut meetings, count) = (Meetings::new(size), patterns.len());
    for at in 0..count {
        let unevenness =
            |&next: &usize| (meetings.add(&patterns[next], 1), meetings.add(&patterns[next], -1)).0;
        let best = (at..count).min_by_key(unevenness).unwrap_or(at);
        patterns.swap(at, best);
        meetings.add(&patterns[at], 1);
    }
}

#[cfg(test)]
mod tests {
    use super::Schedule;

    /// The fewest and the most fixtures that two entries share.
    fn meetings(size: usize, seats: usize, games: u32) -> (u32, u32) {
        let schedule = Schedule::new((0..size).collect(), seats, games, 1);
        let mut fixtures = schedule.fixtures_by_group().concat();
        fixtures.sort();
        assert!(fixtures.iter().copied().eq(1..=schedule.fixtures()));
        let mut met = vec![vec![0; size]; size];
        for group in fixtures.into_iter().map(|fixture| schedule.group(fixture)) {
            group.iter().for_each(|&a| group.iter().for_each(|&b| met[a][b] += 1));
        }
        // An entry that met itself would be counted more often than it plays.
        let played = (schedule.fixtures() as usize * seats / size) as u32;
        assert!((0..size).all(|entry| met[entry][entry] == played), "{size} entries");
        let pairs = || (0..size).flat_map(|a| (0..a).map(move |b| (a, b))).map(|(a, b)| met[a][b]);
        (pairs().min().unwrap(), pairs().max().unwrap())
    }

    #[test]
    fn entries_play_equally_often_and_meet_evenly() {
        for size in 4..=40 {
            let (fewest, most) = meetings(size, 2, 1_000);
            assert!(most - fewest <= 2, "{size} entries meet in {fewest} to {most} fixtures");
            let (fewest, most) = meetings(size, 4, 1_000);
            assert!(2 * most <= 3 * fewest, "{size} entries meet in {fewest} to {most} fixtures");
        }
        assert!(meetings(300, 4, 1_000).0 > 0);
    }

    #[test]
    fn more_games_begin_with_the_same_fixtures() {
        let [short, long] = [100, 1_000].map(|games| Schedule::new((0..9).collect(), 4, games, 7));
        assert!(
            short.fixtures() == 54
                && (1..=54).all(|fixture| short.group(fixture) == long.group(fixture))
        );
    }
}
