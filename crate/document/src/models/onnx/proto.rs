//! The parts of onnx.proto that are needed, with its field numbers.

use prost::Message;

// Types of elements.
pub const FLOAT: i32 = 1;
pub const INT32: i32 = 6;
pub const INT64: i32 = 7;
pub const DOUBLE: i32 = 11;

pub const INTEGER_ATTRIBUTE: i32 = 2;

macro_rules! messages {
    ($($name:ident { $($field:ident: $kind:ty = ($($wire:tt)+),)+ })+) => {
        $(#[derive(Clone, PartialEq, Message)]
        pub struct $name { $(#[prost($($wire)+)] pub $field: $kind,)+ })+
    };
}

messages! {
    File {
        ir_version: i64 = (int64, tag = "1"),
        producer: String = (string, tag = "2"),
        graph: Option<Graph> = (message, optional, tag = "7"),
        operator_sets: Vec<OperatorSet> = (message, repeated, tag = "8"),
        notes: Vec<Note> = (message, repeated, tag = "14"),
    }
    OperatorSet {
        version: i64 = (int64, tag = "2"),
    }
    Note {
        key: String = (string, tag = "1"),
        value: String = (string, tag = "2"),
    }
    Graph {
        nodes: Vec<Node> = (message, repeated, tag = "1"),
        name: String = (string, tag = "2"),
        constants: Vec<Tensor> = (message, repeated, tag = "5"),
        inputs: Vec<ValueInfo> = (message, repeated, tag = "11"),
        outputs: Vec<ValueInfo> = (message, repeated, tag = "12"),
    }
    Node {
        inputs: Vec<String> = (string, repeated, tag = "1"),
        outputs: Vec<String> = (string, repeated, tag = "2"),
        operator: String = (string, tag = "4"),
        attributes: Vec<Attribute> = (message, repeated, tag = "5"),
    }
    Attribute {
        name: String = (string, tag = "1"),
        float: f32 = (float, tag = "2"),
        integer: i64 = (int64, tag = "3"),
        text: Vec<u8> = (bytes = "vec", tag = "4"),
        tensor: Option<Box<Tensor>> = (message, optional, boxed, tag = "5"),
        floats: Vec<f32> = (float, repeated, tag = "7"),
        integers: Vec<i64> = (int64, repeated, tag = "8"),
        kind: i32 = (int32, tag = "20"),
    }
    Tensor {
        shape: Vec<i64> = (int64, repeated, packed = "false", tag = "1"),
        kind: i32 = (int32, tag = "2"),
        floats: Vec<f32> = (float, repeated, tag = "4"),
        small_integers: Vec<i32> = (int32, repeated, tag = "5"),
        texts: Vec<Vec<u8>> = (bytes = "vec", repeated, tag = "6"),
        integers: Vec<i64> = (int64, repeated, tag = "7"),
        name: String = (string, tag = "8"),
        raw: Vec<u8> = (bytes = "vec", tag = "9"),
        doubles: Vec<f64> = (double, repeated, tag = "10"),
        external: Vec<Note> = (message, repeated, tag = "13"),
    }
    ValueInfo {
        name: String = (string, tag = "1"),
        kind: Option<Type> = (message, optional, tag = "2"),
    }
    Type {
        tensor: Option<TensorType> = (message, optional, tag = "1"),
    }
    TensorType {
        element: i32 = (int32, tag = "1"),
        shape: Option<Shape> = (message, optional, tag = "2"),
    }
    Shape {
        lengths: Vec<Length> = (message, repeated, tag = "1"),
    }
    Length {
        fixed: Option<i64> = (int64, optional, tag = "1"),
        symbol: Option<String> = (string, optional, tag = "2"),
    }
}

pub fn note<'a>(notes: &'a [Note], key: &str) -> Option<&'a str> {
    notes.iter().find(|note| note.key == key).map(|note| &note.value[..])
}

impl Node {
    /// An input that is left out has the empty name.
    pub fn input(&self, index: usize) -> &str {
        self.inputs.get(index).map_or("", String::as_str)
    }

    pub fn attribute(&self, name: &str) -> Option<&Attribute> {
        self.attributes.iter().find(|attribute| attribute.name == name)
    }

    pub fn float(&self, name: &str, default: f32) -> f64 {
        self.attribute(name).map_or(default, |attribute| attribute.float).into()
    }

    pub fn integer(&self, name: &str, default: i64) -> i64 {
        self.attribute(name).map_or(default, |attribute| attribute.integer)
    }
}
