"""Decisions a second in random games of OpenSpiel's four-player Goofspiel, on one thread."""

import time

import pyspiel  # type: ignore[import-not-found]

GAME = "turn_based_simultaneous_game(game=goofspiel(players=4,num_cards=7))"
# Four players bid six times each; the last card plays itself.
DECISIONS_PER_GAME = 24
GAMES_PER_SEARCH = 1_000
SEARCHES = 500


def main() -> None:
    game = pyspiel.load_game(GAME)
    state = game.new_initial_state()
    while state.is_chance_node():
        state.apply_action(state.legal_actions()[0])
    # A search of one simulation is one batch of playouts, so the whole loop runs in C++.
    playouts = pyspiel.RandomRolloutEvaluator(GAMES_PER_SEARCH, 1)
    searcher = pyspiel.MCTSBot(game, playouts, 2.0, 1, 100, False, 1, False)
    began = time.perf_counter()
    for _ in range(SEARCHES):
        searcher.mcts_search(state)
    decisions = SEARCHES * GAMES_PER_SEARCH * DECISIONS_PER_GAME
    print(f"{decisions / (time.perf_counter() - began):.0f} decisions/s")


if __name__ == "__main__":
    main()
