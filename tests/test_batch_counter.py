from dataclasses import replace

import numpy as np
import pytest

from gotfive_solver import Higher, Interval, Points, Rules, parse_game
from gotfive_solver._bots.position import Position
from gotfive_solver._game.view import view_of
from tests import brute


@pytest.mark.parametrize("seed", range(12))
def test_every_answer_leaves_what_its_question_allows(seed):
    game = brute.random_game(seed, turns=3)
    rules = Rules(clues=(Interval, Points, Higher))
    position = Position(view_of(replace(parse_game(game), rules=rules)))
    batch, rack, deck = position.batch, position.view.rack, position.view.deck
    hands = brute.fitting(game, "Ana")
    counts = batch.answer_counts(position.through, position.pool)[0]
    assert position.through[0].tolist() == [sum(n in hand for hand in hands) for n in deck.numbers]
    for place, tile in enumerate(position.state.pool):
        answers = [
            (q, answer) for q in rules.questions_on(deck, tile) for answer in q.answers(deck)
        ]
        left = batch.left_by(batch.columns([tile] * len(answers)), np.arange(len(answers)))
        for (question, answer), row, count in zip(answers, left, counts[place], strict=True):
            # The tile itself is in sight, and so is crossed off already.
            kept = {number for number, flag in zip(deck.numbers, row, strict=True) if flag}
            assert kept - {tile} == set(deck.numbers_in(question.allowed(rack, answer))) - {tile}
            assert count == sum(question.answer(deck, hand) == answer for hand in hands)
