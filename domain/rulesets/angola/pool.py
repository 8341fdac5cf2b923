"""The chit pool, and the markers that last for one chit's activation.

An Operation chit lies in the pool face down, as `communist-operation`, and is named and paid for when it is drawn.
So neither the draw nor the score says which it is.
"""

POOL, DRAWN = "pool", "_chit"
AIR_TRANSFER, LANDED, FOUGHT, CLOSE_SUPPORT = "_air-transfer", "_landed", "_fought", "close-support"
FOR_ONE_ACTIVATION = (DRAWN, AIR_TRANSFER, LANDED, FOUGHT, CLOSE_SUPPORT)


def face_down(side: str) -> str:
    """A side's Operation chit in the pool, and the secret marker that names it."""
    return f"{side}-operation"
