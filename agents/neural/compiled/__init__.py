"""The forward pass of every network, as compiled rules that need no torch.

It skips each input that is zero, which is most of an observation and half of what a relu gives. It only adds,
multiplies and divides, in one fixed order, so a result has the same bits in any batch and on any machine.
"""
