"""Rules as the mind holds them: lineages, derived state, modes, contradictions and the past."""
