"""How much is remembered about words and senses. A corpus fills every cache, so this sets its memory."""

from functools import lru_cache

CACHE_SIZE = 1 << 14

remembered = lru_cache(maxsize=CACHE_SIZE)
