//! A column's numbers. Pixels and classes fit in a byte each, which is an eighth of the room, in memory and in files.

use crate::support::packed;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(untagged)]
pub enum Values {
    Numbers(#[serde(with = "packed")] Vec<f64>),
    Small {
        #[serde(with = "packed")]
        bytes: Vec<u8>,
    },
}

impl Values {
    pub fn count(&self) -> usize {
        match self {
            Self::Numbers(numbers) => numbers.len(),
            Self::Small { bytes } => bytes.len(),
        }
    }

    #[inline]
    pub fn at(&self, row: usize) -> f64 {
        match self {
            Self::Numbers(numbers) => numbers[row],
            Self::Small { bytes } => bytes[row].into(),
        }
    }

    pub fn iter(&self) -> impl Iterator<Item = f64> + Clone {
        (0..self.count()).map(|row| self.at(row))
    }

    pub fn to_vec(&self) -> Vec<f64> {
        self.iter().collect()
    }

    pub fn bytes(&self) -> usize {
        match self {
            Self::Numbers(numbers) => size_of_val(&**numbers),
            Self::Small { bytes } => bytes.len(),
        }
    }
}

impl FromIterator<f64> for Values {
    fn from_iter<Numbers: IntoIterator<Item = f64>>(numbers: Numbers) -> Self {
        let numbers = Vec::from_iter(numbers);
        if numbers.iter().all(|&number| f64::from(number as u8).to_bits() == number.to_bits()) {
            Self::Small { bytes: numbers.iter().map(|&number| number as u8).collect() }
        } else {
            Self::Numbers(numbers)
        }
    }
}

/// A missing cell equals a missing cell.
impl PartialEq for Values {
    fn eq(&self, other: &Self) -> bool {
        self.iter().map(f64::to_bits).eq(other.iter().map(f64::to_bits))
    }
}
