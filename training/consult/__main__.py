"""Train the seeker or the rule reader."""

import argparse

import numpy as np

from semantics.catalogue import BEARING, SEEKER


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m training.consult", description=__doc__)
    parser.add_argument("step", choices=["seeker", "reader"])
    step = parser.parse_args().step
    import torch

    from training.consult.reader import train_reader
    from training.consult.seeker import train_seeker

    torch.manual_seed(0)
    spec, train = (SEEKER, train_seeker) if step == "seeker" else (BEARING, train_reader)
    np.savez_compressed(str(spec.delta), allow_pickle=False, **train())


if __name__ == "__main__":
    main()
