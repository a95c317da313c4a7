//! GIF's LZW, with a choice of symbols. Where several would look the same, it takes the one that
//! lengthens the string in hand, which a general-purpose compressor cannot do.

const CLEAR: u32 = 256;
const END: u32 = 257;
const MOST_CODES: u32 = 4096;

pub struct Lzw {
    /// For each symbol and each string's code, the code of the longer string, or 0.
    longer: Box<[[u16; MOST_CODES as usize]; 256]>,
    /// The places in `longer` that are in use, so that it can be cleared without a sweep.
    used: Vec<Hand>,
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
    pub fn new() -> Self {
        let longer = vec![[0; MOST_CODES as usize]; 256].try_into().expect("it has that length");
        Self { longer, used: vec![], next: END + 1, bytes: vec![], pending: (0, 0) }
    }

    /// Begins a frame with `symbol`.
    pub fn start(&mut self, symbol: u8) -> Hand {
        // The first byte is the symbols' size in bits.
        (self.bytes, self.pending) = (vec![8], (0, 0));
        self.forget();
        self.write(CLEAR);
        Hand { code: symbol.into(), symbol }
    }

    /// The string in hand with one more symbol, if the dictionary has that.
    #[inline(always)]
    pub fn extend(&self, hand: Hand, symbol: u8) -> Option<Hand> {
        let code = self.longer[usize::from(symbol)][(hand.code % MOST_CODES) as usize];
        (code != 0).then_some(Hand { code: code.into(), symbol })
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
            self.forget();
        } else {
            self.longer[usize::from(symbol)][hand.code as usize] = self.next as u16;
            self.used.push(Hand { symbol, ..hand });
            self.next += 1;
        }
        Hand { code: symbol.into(), symbol }
    }

    pub fn finish(&mut self, hand: Hand) -> Vec<u8> {
        self.write(hand.code);
        // The reader makes a code for that string too, and may widen its codes for it.
        self.next = MOST_CODES.min(self.next + 1);
        self.write(END);
        self.bytes.push(self.pending.0 as u8);
        std::mem::take(&mut self.bytes)
    }

    fn forget(&mut self) {
        for Hand { code, symbol } in self.used.drain(..) {
            self.longer[usize::from(symbol)][code as usize] = 0;
        }
        self.next = END + 1;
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
