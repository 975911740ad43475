"""Importing this registers the environments with Gymnasium."""

import gymnasium

for _name, _game in [("MarbleMaster-v0", "marble"), ("WarOfGreekGods-v0", "wgg")]:
    gymnasium.register(
        _name,
        entry_point="tabletop_games:Env",
        vector_entry_point="tabletop_games:VectorEnv",
        kwargs={"game": _game},
    )
