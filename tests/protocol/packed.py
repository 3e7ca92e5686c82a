"""The numbers of a packed delta, as docs/protocol-packed.md describes."""

from decoder import ADD, REMOVE, SKIP, USUAL, signed


class Packed:
    """Stands in for `decoder.Plain`. `counts` has the content's types, weapons and walls."""

    def __init__(self, data, counts):
        self.text, self.at = "".join(f"{byte:08b}" for byte in data), 0
        lead = self.order(3)
        self.lead = signed(lead - 1) if lead else -128
        self.age = self.order(3)
        self.counts = dict(counts, age=self.age)
        self.tick = self.base = self.bits(10 if self.age else 32)
        self.has_events = self.age and self.bits(1)
        self.check = self.bits(16)

    def bits(self, count):
        self.at += count
        return int(self.text[self.at - count:self.at] or "0", 2)

    def order(self, k):
        width = k
        while not self.bits(1):
            width += 1
        return self.bits(width) + 2**width - 2**k

    def one_of(self, count):
        width = count.bit_length() - 1
        short, n = 2**(width + 1) - count, self.bits(width)
        return 2 * n + self.bits(1) - short if n >= short else n

    def open(self):
        self.is_open = self.at < len(self.text) and self.bits(1)

    def more(self):
        if self.is_open and self.text.startswith("110", self.at):
            self.bits(3)
            self.is_open = False
        return self.is_open

    def op(self):
        ones = 0
        while ones < 5 and self.bits(1):
            ones += 1
        return self.order(4) if ones == 1 else {0: USUAL, 3: SKIP, 4: REMOVE, 5: ADD}[ones]

    def number(self, field=None, rows=0):
        if field is None:
            return self.order(4)
        if field.packed.startswith("of "):
            terms = field.packed[3:].split(" + ")
            return self.one_of(sum(int(t) if t.isdigit() else self.counts[t] for t in terms))
        if field.coding == "text":
            return bytes(self.bits(8) for _ in range(self.order(int(field.packed)))).decode()
        n = self.one_of(rows + 1)
        return n if n < rows else rows + self.order(int(field.packed))

    def skipped(self):
        return self.order(0)

    def new_id(self):
        return self.order(2)

    def head(self):
        common = self.bits(2)
        kind = (0, 2, 3)[common] if common < 3 else self.bits(5)
        return self.order(0), kind
