"""The owner's judgement by the dates on which they wrote: a week, the years, and fidelity."""
