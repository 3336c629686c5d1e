"""When the owner followed or broke a rule, and how it ended."""
