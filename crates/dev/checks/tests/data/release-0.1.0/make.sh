#!/bin/sh
# Run once, in this folder, with the released marble and wgg on the PATH.
set -eu
XDG_STATE_HOME=$(mktemp -d)
export XDG_STATE_HOME

# Each line of a seeds.txt is a file's name, and the arguments whose output that file holds.
for game in marble wgg; do
    while read -r name arguments; do
        $game $arguments >"$game/$name" </dev/null
    done <$game/seeds.txt
done

records() {
    $1 play --seed 2 --game-number 3 --seats "$2" --record finished.jsonl >/dev/null
    head -n "$3" finished.jsonl >unfinished.jsonl
    $1 play --seed 8 --seats "$2" --games 3 --record series.jsonl >/dev/null
    printf "$4" | $1 play --seed 2 --game-number 3 --record person.jsonl >/dev/null
    for record in finished unfinished series person; do
        $1 replay $record.jsonl --json >$record.results.jsonl
    done
    $1 replay finished.jsonl >finished.txt
}
(cd marble && records marble greedy,random,greedy,random 13 \
    'Anny\n7 5 3 1 0 -1 -2\n0 1 2 3\n0 1\n6\n5\n4\n3\n')
(cd wgg && records wgg greedy,random 8 'earth\n1\n')

mkdir saved played-on reset
cp cards.dat saved
(cd saved && wgg play --seed 1 --seats greedy,random --cards cards.dat --save --record game.jsonl)
cp saved/cards.dat* played-on
(cd played-on && wgg play --seed 2 --seats greedy,random --cards cards.dat --save)
cp saved/cards.dat* reset
(cd reset && wgg cards reset --cards cards.dat)
rm played-on/*.lock reset/*.lock reset/*.bak
