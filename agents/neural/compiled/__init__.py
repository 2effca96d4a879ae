"""A small network's passes as compiled loops, which on a CPU are faster than torch's.

They take one position at a time, so that all its values stay in the processor's cache. They skip each input that is
zero, which is most of an observation and half of what a relu gives.
"""
