"""Which documents cannot judge a model, since it learnt from their tags."""

from collections.abc import Mapping

from kljuc.models.manifest import Manifest


def seen_by(model: Manifest, corpus_hash: str, has_tag_in_text: Mapping[str, bool]) -> set[str]:
    """Those among a corpus's fingerprints, each given with whether its text has one of its tags.

    A model of format 1 lists only the documents that had such a tag. Where it lists most of a
    corpus's, it is taken to have seen the rest too."""
    if model.corpus_hash == corpus_hash:
        return set(has_tag_in_text)
    seen = has_tag_in_text.keys() & model.labelled
    if model.format == 1 and 2 * len(seen) > sum(has_tag_in_text.values()):
        seen |= {fingerprint for fingerprint, has in has_tag_in_text.items() if not has}
    return seen
