"""Advice and reviews as tables of words, for the terminal and the page alike."""

from __future__ import annotations

from gotfive_solver._present.sections import Section
from gotfive_solver._present.strategy_advice import advice_sections
from gotfive_solver._present.strategy_review import review_headline, review_notes, review_sections
from gotfive_solver._strategy.review import Review

__all__ = ["Section", "advice_sections", "review_section"]


def review_section(review: Review) -> Section:
    first, *others = review_sections(review)
    remarks = [review_headline(review), *review_notes(review), *first.remarks]
    remarks += [remark for section in others for remark in section.remarks]
    return first._replace(title=review.player, remarks=remarks)
