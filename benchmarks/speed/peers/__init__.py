"""The peers. These modules run in an environment of their own, without the product."""
