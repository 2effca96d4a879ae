"""The forward pass of every network, as compiled rules that need no torch.

It takes one position at a time, so that its values stay in the processor's cache and no result depends on the batch.
It skips each input that is zero, which is most of an observation and half of what a relu gives.
"""
