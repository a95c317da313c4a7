//! Colours, and the light and dark themes.

use serde::Serialize;
use ts_rs::TS;
use unspiral_core::choices;
use unspiral_core::nn::head::Head;

/// `0xRRGGBBAA`
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
pub struct Colour(pub u32);

impl Colour {
    pub const CLEAR: Self = Self(0);

    pub const fn rgb(value: u32) -> Self {
        Self(value << 8 | 0xff)
    }

    /// From `#rrggbb` or `#rgb`.
    pub fn parse(text: &str) -> Option<Self> {
        let digits = text
            .trim()
            .strip_prefix('#')
            .filter(|digits| digits.bytes().all(|byte| byte.is_ascii_hexdigit()))?;
        let digits = if digits.len() == 3 {
            digits.chars().flat_map(|digit| [digit; 2]).collect()
        } else {
            digits.to_owned()
        };
        u32::from_str_radix(&digits, 16).ok().filter(|_| digits.len() == 6).map(Self::rgb)
    }

    pub fn bytes(self) -> [u8; 4] {
        self.0.to_be_bytes()
    }

    pub fn mix(self, other: Self, share: f32) -> Self {
        let mixed = crate::geometry::mix(self.bytes().map(f32::from), other.bytes().map(f32::from), share);
        Self(u32::from_be_bytes(mixed.map(|channel| (channel + 0.5) as u8)))
    }

    pub fn faded(self, opacity: f32) -> Self {
        Self(self.0 & !0xff | (opacity.clamp(0.0, 1.0) * 255.0) as u32)
    }
}

/// A scale from 0 to 1 through three colours.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Ramp(pub [Colour; 3]);

impl Ramp {
    pub fn at(self, share: f32) -> Colour {
        let Self([low, middle, high]) = self;
        let offset = 2.0 * share.clamp(0.0, 1.0) - 1.0;
        middle.mix(if offset < 0.0 { low } else { high }, offset.abs())
    }

    /// The pixels for `values`, with the ramp's ends at `low` and `high`.
    pub fn paint(self, values: impl IntoIterator<Item = f32>, [low, high]: [f32; 2]) -> Vec<[u8; 4]> {
        const STEPS: usize = 128;
        let table: [[u8; 4]; STEPS + 1] =
            std::array::from_fn(|step| self.at(step as f32 / STEPS as f32).bytes());
        let stretch = STEPS as f32 / (high - low);
        values.into_iter().map(|value| table[(((value - low) * stretch + 0.5) as usize).min(STEPS)]).collect()
    }
}

choices! {
    ThemeName {
        Light = "light" "Light",
        Dark = "dark" "Dark",
    }
}

#[derive(Clone, Debug)]
pub struct Theme {
    pub paper: Colour,
    pub ink: Colour,
    pub muted: Colour,
    pub rule: Colour,
    pub accent: Colour,
    /// For weights and unit responses: negative, zero, positive. These hues are no class's.
    pub signed: Ramp,
    /// The first eight are told apart with any common colour blindness. Markers differ in shape too.
    classes: [u32; 16],
    /// How bright the deepest shade of a class stays, so that it stands out from the paper.
    deepest: f32,
    /// None of these is near the ink of the boundary.
    folds: [u32; 8],
}

impl ThemeName {
    pub fn theme(self) -> &'static Theme {
        match self {
            Self::Light => &LIGHT,
            Self::Dark => &DARK,
        }
    }
}

const LIGHT: Theme = Theme {
    paper: Colour::rgb(0xffffff),
    ink: Colour::rgb(0x1c2130),
    muted: Colour::rgb(0x5d6577),
    rule: Colour::rgb(0xd9dce4),
    accent: Colour::rgb(0x5b46d6),
    signed: Ramp([Colour::rgb(0xa3268a), Colour::rgb(0xf4f4f6), Colour::rgb(0x0b7a63)]),
    classes: [
        0xe07800, 0x0f6fbf, 0x009e73, 0xcc5fa0, 0x4ab0e6, 0xb5a300, 0xc23b22, 0x55565c, 0x7a4fd0, 0x7f5a2e,
        0x74b72e, 0x1d3a8a, 0xf08a8a, 0x0b6666, 0x8a1550, 0x9aa0b4,
    ],
    deepest: 0.72,
    folds: [0x009468, 0xb5179e, 0x8a6d00, 0x5b46d6, 0xd11f2f, 0x00869e, 0x9c5a2c, 0x7a8299],
};

const DARK: Theme = Theme {
    paper: Colour::rgb(0x181b24),
    ink: Colour::rgb(0xeceef4),
    muted: Colour::rgb(0xa3aabb),
    rule: Colour::rgb(0x383d4d),
    accent: Colour::rgb(0xa99cff),
    signed: Ramp([Colour::rgb(0xf07ad6), Colour::rgb(0x242834), Colour::rgb(0x45d6b0)]),
    classes: [
        0xffa133, 0x54a9f7, 0x2fcf9f, 0xf08cc6, 0xa5dfff, 0xe8d83c, 0xff6f55, 0xc4c6cf, 0xab8bff, 0xc49a66,
        0x9fe05a, 0x6f7ff0, 0xffc2c2, 0x3aa8a8, 0xe0507f, 0x858ca3,
    ],
    deepest: 0.85,
    folds: [0x45e0ae, 0xff7ae6, 0xe6c84a, 0xa99cff, 0xff7580, 0x55d4ec, 0xd9a273, 0x8f97ad],
};

/// How far a background goes towards its class's colour: short of it, so that markers stand out.
const TINT: f32 = 0.13;

impl Theme {
    pub fn class(&self, class: usize) -> Colour {
        Colour::rgb(self.classes[class % self.classes.len()])
    }

    /// With the user's own colours for the first classes.
    pub fn with_classes(&self, colours: &[Colour]) -> Self {
        let mut theme = self.clone();
        theme.classes.iter_mut().zip(colours).for_each(|(class, colour)| *class = colour.0 >> 8);
        theme
    }

    /// A class's shades from one end of its strand to the other.
    pub fn along(&self, class: usize) -> Ramp {
        let colour = self.class(class);
        // Squaring deepens a colour, where adding black would make it muddy.
        let [red, green, blue, _] =
            colour.bytes().map(|channel| (self.deepest * f32::from(channel).powi(2) / 255.0) as u8);
        Ramp([
            colour.mix(Colour::rgb(0xffffff), 0.5),
            colour,
            Colour(u32::from_be_bytes([red, green, blue, 0xff])),
        ])
    }

    /// The background where a class is certain.
    pub fn tint(&self, class: usize) -> Colour {
        self.paper.mix(self.class(class), TINT)
    }

    /// The background for a probability of class 1, or for a predicted value, which needs more shades to be read.
    pub fn output(&self, head: Head) -> Ramp {
        let end =
            |class| self.paper.mix(self.class(class), if head == Head::Regression { 0.35 } else { TINT });
        Ramp([end(0), self.paper, end(1)])
    }

    /// A regression's points: the hues of its background, at full strength.
    pub fn values(&self) -> Ramp {
        Ramp([self.class(0), self.rule, self.class(1)])
    }

    pub fn fold(&self, layer: usize) -> Colour {
        Colour::rgb(self.folds[layer % self.folds.len()])
    }
}
