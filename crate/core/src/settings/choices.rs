//! The options of the settings that are picked from a list.

use crate::choices;

choices! {
    Dataset {
        Spiral = "spiral" "Spiral",
        Moons = "moons" "Moons",
        Circles = "circles" "Circles",
        Xor = "xor" "XOR clouds",
        Xor4 = "xor4" "XOR corners",
        Blobs = "blobs" "Blobs",
        Checkerboard = "checkerboard" "Checkerboard",
        Rings = "rings" "Rings",
        Stripes = "stripes" "Stripes",
    }
}

choices! {
    Optimizer {
        Sgd = "sgd" "SGD",
        Momentum = "momentum" "Momentum",
        Adam = "adam" "Adam",
    }
}

choices! {
    /// How the first weights are drawn. Biases start at zero.
    Init {
        /// He for ReLU, leaky ReLU and GELU; Xavier for the rest.
        Auto = "auto" "Automatic",
        He = "he" "He",
        Xavier = "xavier" "Xavier",
        Zeros = "zeros" "Zeros",
    }
}
