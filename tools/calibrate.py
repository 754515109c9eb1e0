"""Adjusts the advice's default chances to match the games won: `python -m tools.calibrate`.

The network is accurate against the opponents that it was fitted to, but too hopeful against others.
So the expert plays the benchmarks' `FALLIBLE` bots, on deals that no benchmark uses, and the
network's log-odds are scaled and shifted to fit the results. Run it once after every fit.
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
"""The share of the correction to apply.

A less hopeful expert guesses sooner and wins more, which closes the rest of the gap.
"""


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
