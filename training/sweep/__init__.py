"""Many runs of one config: a grid or a search, over several seeds."""
