//! GIF's LZW, with a choice of symbols. Where several would look the same, it takes the one that
//! lengthens the string in hand, which a general-purpose compressor cannot do.

const CLEAR: u32 = 256;
const END: u32 = 257;
const MOST_CODES: u32 = 4096;
const SLOT_BITS: u32 = 14;

pub struct Lzw {
    /// Each holds a string's code and a symbol in 20 bits, and the longer string's code in 12. A collision
    /// forgets a string, which costs a little size and nothing else.
    slots: Box<[u32; 1 << SLOT_BITS]>,
    next: u32,
    bytes: Vec<u8>,
    /// Bits that do not fill a byte yet, and how many they are.
    pending: (u32, u32),
}

/// The string in hand, and its last symbol.
#[derive(Clone, Copy)]
pub struct Hand {
    code: u32,
    pub symbol: u8,
}

impl Lzw {
    pub fn start(symbol: u8) -> (Self, Hand) {
        let slots = vec![0; 1 << SLOT_BITS].try_into().expect("it has that length");
        // The first byte is the symbols' size in bits.
        let mut lzw = Self { slots, next: END + 1, bytes: vec![8], pending: (0, 0) };
        lzw.write(CLEAR);
        (lzw, Hand { code: symbol.into(), symbol })
    }

    /// The string in hand with one more symbol, if the dictionary has that.
    #[inline(always)]
    pub fn extend(&self, hand: Hand, symbol: u8) -> Option<Hand> {
        let key = key(hand, symbol);
        let slot = self.slots[slot(key)];
        (slot >> 12 == key && slot != 0).then_some(Hand { code: slot & 0xfff, symbol })
    }

    /// Adds the last symbol so many times more.
    #[inline(always)]
    pub fn repeat(&mut self, mut hand: Hand, times: usize) -> Hand {
        for _ in 0..times {
            hand = match self.extend(hand, hand.symbol) {
                Some(longer) => longer,
                None => self.restart(hand, hand.symbol),
            };
        }
        hand
    }

    /// Writes the string in hand, and begins another with `symbol`.
    #[inline]
    pub fn restart(&mut self, hand: Hand, symbol: u8) -> Hand {
        self.write(hand.code);
        if self.next == MOST_CODES {
            self.write(CLEAR);
            self.slots.fill(0);
            self.next = END + 1;
        } else {
            self.slots[slot(key(hand, symbol))] = key(hand, symbol) << 12 | self.next;
            self.next += 1;
        }
        Hand { code: symbol.into(), symbol }
    }

    pub fn finish(mut self, hand: Hand) -> Vec<u8> {
        self.write(hand.code);
        // The reader makes a code for that string too, and may widen its codes for it.
        self.next = MOST_CODES.min(self.next + 1);
        self.write(END);
        self.bytes.push(self.pending.0 as u8);
        self.bytes
    }

    /// In as many bits as the highest code so far needs.
    #[inline(always)]
    fn write(&mut self, code: u32) {
        let (mut bits, mut count) =
            (self.pending.0 | code << self.pending.1, self.pending.1 + (self.next - 1).ilog2() + 1);
        while count >= 8 {
            self.bytes.push(bits as u8);
            (bits, count) = (bits >> 8, count - 8);
        }
        self.pending = (bits, count);
    }
}

#[inline(always)]
fn key(hand: Hand, symbol: u8) -> u32 {
    hand.code << 8 | u32::from(symbol)
}

/// Codes that follow each other stay side by side, so a long run is read from the cache.
#[inline(always)]
fn slot(key: u32) -> usize {
    (((key >> 8) + (key & 0xff) * 4241) % (1 << SLOT_BITS)) as usize
}
