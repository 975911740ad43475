//! Counting what each address does.

use std::collections::HashMap;
use std::net::{IpAddr, Ipv6Addr};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

const MINUTE: Duration = Duration::from_secs(60);
/// An address that is over its limit gets a turn this often, and may wait this long for one.
const SLOWED: (Duration, Duration) = (Duration::from_millis(250), Duration::from_secs(1));

/// A limit for each address in each minute.
#[derive(Debug)]
pub(crate) struct Throttle {
    limit: u32,
    minute: Mutex<Minute>,
}

/// Starting afresh each minute also keeps the map from growing.
#[derive(Debug)]
struct Minute {
    began: Instant,
    addresses: HashMap<IpAddr, (u32, Instant)>,
}

impl Throttle {
    pub(crate) fn new(limit: u32) -> Self {
        let minute = Minute { began: Instant::now(), addresses: HashMap::new() };
        Self { limit, minute: Mutex::new(minute) }
    }

    /// Counts one, and says whether that was within the limit.
    pub(crate) fn count(&self, address: IpAddr) -> bool {
        let mut minute = self.minute();
        let (count, _) = minute.addresses.entry(household(address)).or_insert((0, Instant::now()));
        *count = count.saturating_add(1);
        *count <= self.limit
    }

    /// How long the address must wait for a turn, or `None` if too many of its requests are waiting.
    pub(crate) fn wait(&self, address: IpAddr) -> Option<Duration> {
        let (mut minute, now) = (self.minute(), Instant::now());
        match minute.addresses.get_mut(&household(address)) {
            Some((count, next_turn)) if *count >= self.limit => {
                let wait = Some(next_turn.saturating_duration_since(now))
                    .filter(|&wait| wait <= SLOWED.1)?;
                *next_turn = now + wait + SLOWED.0;
                Some(wait)
            }
            _ => Some(Duration::ZERO),
        }
    }

    fn minute(&self) -> MutexGuard<'_, Minute> {
        let mut minute = self.minute.lock().unwrap_or_else(PoisonError::into_inner);
        if minute.began.elapsed() >= MINUTE {
            *minute = Minute { began: Instant::now(), addresses: HashMap::new() };
        }
        minute
    }
}

/// One household has a whole IPv6 network, so it counts as one address.
pub(crate) fn household(address: IpAddr) -> IpAddr {
    match address.to_canonical() {
        IpAddr::V6(address) => Ipv6Addr::from_bits(address.to_bits() >> 64 << 64).into(),
        address => address,
    }
}
