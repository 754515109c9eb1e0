"""Brings the default forecasts in line with the games then won: `python -m tools.calibrate`.

The network is true to the family that it was fitted to, but opponents of other kinds beat it more
often. So it plays the benchmarks' fallible styles, on deals that no benchmark uses, and its
log-odds get the slope and the shift that fit those results. Run it once after every fit.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from joblib import Parallel, delayed
from scipy.special import logit
from sklearn.linear_model import LogisticRegression

from benchmarks.matches import STYLE_GAMES, Match, Outcome, play
from benchmarks.styles import FALLIBLE
from gotfive_solver._bots.expert.race_model import WEIGHTS, RaceModel, fitted_model
from tools.fit_race_model import save

_SUREST = 1 - 1e-4
_SHARE_APPLIED = 0.75
"""An expert that expects less of waiting gambles sooner and wins more, which makes up the rest."""


def calibrated(model: RaceModel, games: Sequence[Outcome]) -> RaceModel:
    said, is_won = np.array([(f, game.is_won) for game in games for f in game.forecasts]).T
    line = LogisticRegression().fit(logit(said.clip(1 - _SUREST, _SUREST))[:, None], is_won)
    last = model.layers[-1] * (1 + _SHARE_APPLIED * (line.coef_[0, 0] - 1))
    last[-1] += _SHARE_APPLIED * line.intercept_[0]
    return replace(model, layers=[*model.layers[:-1], last])


if __name__ == "__main__":
    matches = [Match(style, seats) for style in FALLIBLE for seats in (1, 3)]
    games = (delayed(play)(match, n, "fit") for match in matches for n in range(STYLE_GAMES))
    save([calibrated(fitted_model(), Parallel(-1)(games))], WEIGHTS)
