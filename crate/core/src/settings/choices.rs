//! The options of the settings that are picked from a list.

use crate::choices;

choices! {
    Dataset {
        Spiral = "spiral" "Spiral",
        Moons = "moons" "Moons",
        Circles = "circles" "Circles",
        Xor = "xor" "XOR clouds",
        Xor4 = "xor4" "XOR corners",
        Quadrants = "quadrants" "XOR quadrants",
        Blobs = "blobs" "Blobs",
        Checkerboard = "checkerboard" "Checkerboard",
        Rings = "rings" "Rings",
        Stripes = "stripes" "Stripes",
        Empty = "empty" "Empty plane",
        Plane = "plane" "Tilted plane",
        Bumps = "bumps" "Bumps",
        Ripple = "ripple" "Ripple",
        Wave = "wave" "Wave",
        Step = "step" "Step",
        Bump = "bump" "Bump",
        Line = "line" "Line",
        Sketch = "sketch" "Draw a curve",
        Penguins = "penguins" "Palmer penguins",
        Digits = "digits" "Digits",
        Table = "table" "Your table",
    }
}

impl Dataset {
    /// As the page offers them, each group under its name.
    pub const GROUPS: &[(&str, &[Self])] = &[
        ("Curves", &[Self::Spiral, Self::Moons, Self::Circles]),
        ("XOR", &[Self::Xor, Self::Xor4, Self::Quadrants]),
        ("Patterns", &[Self::Rings, Self::Checkerboard, Self::Stripes]),
        ("Clusters and pictures", &[Self::Blobs, Self::Penguins, Self::Digits]),
        ("Regression on one input", &[Self::Wave, Self::Step, Self::Bump, Self::Line]),
        ("Regression on two inputs", &[Self::Plane, Self::Bumps, Self::Ripple]),
        ("Your own", &[Self::Empty, Self::Sketch, Self::Table]),
    ];

    pub fn is_regression(self) -> bool {
        self.is_curve() || matches!(self, Self::Plane | Self::Bumps | Self::Ripple)
    }

    /// Whether it has one input.
    pub fn is_curve(self) -> bool {
        matches!(self, Self::Wave | Self::Step | Self::Bump | Self::Line | Self::Sketch)
    }

    /// Whether it has no points until some are painted.
    pub fn is_blank(self) -> bool {
        matches!(self, Self::Empty | Self::Sketch)
    }
}

choices! {
    /// An input that the network can be given, made from two scaled features.
    Term {
        X1 = "x1" "x₁",
        X2 = "x2" "x₂",
        X1Squared = "x1Squared" "x₁²",
        X2Squared = "x2Squared" "x₂²",
        Product = "product" "x₁x₂",
        SinX1 = "sinX1" "sin 3x₁",
        SinX2 = "sinX2" "sin 3x₂",
    }
}

choices! {
    /// What the network learns to give.
    TargetKind {
        Label = "label" "The label",
        Input = "input" "Its own input",
    }
}
