//! One field of what serialises as a JSON object.

use serde::ser::{Error as _, Impossible, SerializeMap};
use serde::{Serialize, Serializer};
use serde_json::{Error, Value};

/// `object` must serialise as a map, as a struct with a flattened field does.
pub(super) fn field_of(object: &impl Serialize, key: &str) -> Option<Value> {
    let mut picker = Picker { key, is_next: false, found: None };
    // It stops with an error as soon as it has the field.
    let _ = object.serialize(&mut picker);
    picker.found
}

struct Picker<'a> {
    key: &'a str,
    is_next: bool,
    found: Option<Value>,
}

impl SerializeMap for &mut Picker<'_> {
    type Ok = ();
    type Error = Error;

    fn serialize_key<T: Serialize + ?Sized>(&mut self, key: &T) -> Result<(), Error> {
        key.serialize(&mut **self)
    }

    fn serialize_value<T: Serialize + ?Sized>(&mut self, value: &T) -> Result<(), Error> {
        if !self.is_next {
            return Ok(());
        }
        self.found = Some(serde_json::to_value(value)?);
        Err(Error::custom(""))
    }

    fn end(self) -> Result<(), Error> {
        Ok(())
    }
}

/// Declares the methods for all that is neither the object nor one of its keys.
macro_rules! refuse {
    ($($method:ident $(<$value:ident>)? ($($argument:ty),*) -> $result:ty;)*) => {$(
        fn $method $(<$value: Serialize + ?Sized>)? (self, $(_: $argument),*) -> Result<$result, Error> {
            Err(Error::custom("this is not an object"))
        }
    )*};
}

type Never = Impossible<(), Error>;
type Name = &'static str;

impl Serializer for &mut Picker<'_> {
    type Ok = ();
    type Error = Error;
    type SerializeMap = Self;
    type SerializeSeq = Never;
    type SerializeTuple = Never;
    type SerializeTupleStruct = Never;
    type SerializeTupleVariant = Never;
    type SerializeStruct = Never;
    type SerializeStructVariant = Never;

    fn serialize_map(self, _: Option<usize>) -> Result<Self, Error> {
        Ok(self)
    }

    fn serialize_str(self, key: &str) -> Result<(), Error> {
        self.is_next = key == self.key;
        Ok(())
    }

    refuse! {
        serialize_bool(bool) -> (); serialize_char(char) -> (); serialize_bytes(&[u8]) -> ();
        serialize_i8(i8) -> (); serialize_i16(i16) -> (); serialize_i32(i32) -> (); serialize_i64(i64) -> ();
        serialize_u8(u8) -> (); serialize_u16(u16) -> (); serialize_u32(u32) -> (); serialize_u64(u64) -> ();
        serialize_f32(f32) -> (); serialize_f64(f64) -> ();
        serialize_none() -> (); serialize_some<T>(&T) -> (); serialize_unit() -> ();
        serialize_unit_struct(Name) -> (); serialize_unit_variant(Name, u32, Name) -> ();
        serialize_newtype_struct<T>(Name, &T) -> (); serialize_newtype_variant<T>(Name, u32, Name, &T) -> ();
        serialize_seq(Option<usize>) -> Never; serialize_tuple(usize) -> Never;
        serialize_tuple_struct(Name, usize) -> Never; serialize_tuple_variant(Name, u32, Name, usize) -> Never;
        serialize_struct(Name, usize) -> Never; serialize_struct_variant(Name, u32, Name, usize) -> Never;
    }
}
