//! Enums that the user picks from.

use serde::Serialize;
use ts_rs::TS;

/// One option of a choice: its name in scripts and links, and its label on the page.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, TS)]
pub struct Choice {
    pub name: &'static str,
    pub label: &'static str,
}

/// Declares an enum together with each variant's name and label.
#[macro_export]
macro_rules! choices {
    ($(#[$doc:meta])* $name:ident { $($(#[$variant_doc:meta])* $variant:ident = $key:literal $label:literal,)+ }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize, ts_rs::TS)]
        pub enum $name {
            $($(#[$variant_doc])* #[serde(rename = $key)] $variant,)+
        }

        impl $name {
            pub const ALL: &[Self] = &[$(Self::$variant),+];
            pub const CHOICES: &[$crate::Choice] = &[$($crate::Choice { name: $key, label: $label }),+];

            pub fn name(self) -> &'static str {
                Self::CHOICES[self as usize].name
            }

            pub fn label(self) -> &'static str {
                Self::CHOICES[self as usize].label
            }
        }
    };
}
