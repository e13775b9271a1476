"""A study's sample-size experiments and attributions."""
