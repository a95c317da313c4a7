//! In JSON, an object carries the checksum of its other members, so that damage cannot pass for data.

use serde::de::{DeserializeOwned, Error as _};
use serde::ser::Error as _;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_json::Value;

const KEY: &str = "crc32";

pub struct Sealed<T>(pub T);

/// Of the compact JSON, whose keys are sorted.
fn checksum(object: &Value) -> u32 {
    crc32fast::hash(&serde_json::to_vec(object).expect("it is JSON already"))
}

impl<T: Serialize> Serialize for Sealed<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if !serializer.is_human_readable() {
            return self.0.serialize(serializer);
        }
        let mut object = serde_json::to_value(&self.0).map_err(S::Error::custom)?;
        object[KEY] = checksum(&object).into();
        object.serialize(serializer)
    }
}

impl<'a, T: DeserializeOwned> Deserialize<'a> for Sealed<T> {
    fn deserialize<D: Deserializer<'a>>(deserializer: D) -> Result<Self, D::Error> {
        if !deserializer.is_human_readable() {
            return T::deserialize(deserializer).map(Self);
        }
        let mut object = Value::deserialize(deserializer)?;
        match object.as_object_mut().and_then(|members| members.remove(KEY)) {
            // A checksum of null lets a file be edited by hand.
            Some(sum) if sum.is_null() || sum == checksum(&object) => {
                T::deserialize(object).map(Self).map_err(D::Error::custom)
            }
            _ => Err(D::Error::custom("a part of it does not match its checksum")),
        }
    }
}
