import random

from regicide._kernel.ai.beam import _sink


def test_the_heap_gives_its_items_in_order():
    for size in range(30):
        items = random.Random(size).choices(range(20), k=size)
        heap, taken = items.copy(), []
        for place in range(size // 2, -1, -1):
            _sink(heap, place, size)
        for length in reversed(range(size)):
            taken.append(heap[0])
            heap[0] = heap[length]
            _sink(heap, 0, length)
        assert taken == sorted(items)
