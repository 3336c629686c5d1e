"""Print what the extractor gets wrong on the development tenth of the training sentences."""

from benchmarks.quality.matching import count_matches
from benchmarks.quality.metrics import Counts
from cognition.domain.ports import Excerpt
from cognition.inference.reader import StatedExtractor
from cognition.inference.reader.wording import read_rules
from training.extractor.examples import load_examples


def main() -> None:
    sentences = [example.tagged() for example in load_examples() if example.is_development]
    results = StatedExtractor().extract([Excerpt(sentence.text) for sentence in sentences])
    total = Counts()
    for sentence, rules in zip(sentences, results, strict=True):
        found = [rule.wording for rule in rules]
        labelled = [rule.wording for rule in read_rules(sentence, sentence.text)]
        counts = count_matches(labelled, found)
        total += counts
        if counts.misses or counts.false_alarms:
            print(f"{sentence.kind.name}: {sentence.text}", *found, sep="\n    ")
    print(f"{total}: F1 {total.f1:.3f}")


if __name__ == "__main__":
    main()
