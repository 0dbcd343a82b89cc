//! Instances for other crates' types, each behind the feature of the crate's name.

/// An instance for a type that holds no record, and not all of whose values are drawn.
#[allow(unused_macros, reason = "which features use it varies")]
macro_rules! payload {
    ($type:ty, |$g:ident| $draw:expr $(, $more:item)?) => {
        impl crate::Arbitrary for $type {
            const MAY_HOLD_RECORDS: bool = false;
            const MAY_HOLD_RECORDS_ON_SIGHT: bool = false;

            fn arbitrary($g: &mut crate::Gen) -> Self {
                $g.spoil_enumeration();
                $g.in_part(0, |$g| $draw)
            }

            fn shape() -> crate::graph::Shape {
                crate::graph::Shape::Scalar(|g| _ = Self::arbitrary(g))
            }

            fn build(g: &mut crate::Gen, _: crate::graph::Place<'_>) -> Self {
                Self::arbitrary(g)
            }

            $($more)?
        }
    };
}

#[cfg(feature = "bytes")]
mod for_bytes {
    container!(impl[] bytes::Bytes as sequence of u8);
    container!(impl[] bytes::BytesMut as sequence of u8);
}

#[cfg(feature = "smallvec")]
container!(impl[T: crate::Arbitrary, A: smallvec::Array<Item = T> + 'static] smallvec::SmallVec<A> as sequence of T);

#[cfg(feature = "indexmap")]
mod for_indexmap {
    use crate::Arbitrary;
    use indexmap::{IndexMap, IndexSet};
    use std::hash::{BuildHasher, Hash};

    container!(impl[K: Arbitrary + Eq + Hash, S: BuildHasher + Default + 'static] IndexSet<K, S> as set of K);
    container!(impl[K: Arbitrary + Eq + Hash, V: Arbitrary, S: BuildHasher + Default + 'static] IndexMap<K, V, S> as map of K => V);
}

#[cfg(feature = "uuid")]
payload!(uuid::Uuid, |g| uuid::Uuid::from_u128(g.int(..)));

#[cfg(feature = "ordered-float")]
mod for_ordered_float {
    use ordered_float::{NotNan, OrderedFloat};

    payload!(OrderedFloat<f32>, |g| OrderedFloat(f32::arbitrary(g)));
    payload!(OrderedFloat<f64>, |g| OrderedFloat(f64::arbitrary(g)));
    payload!(NotNan<f32>, |g| NotNan::new(g.float(..)).expect("a range has no NaN"));
    payload!(NotNan<f64>, |g| NotNan::new(g.float(..)).expect("a range has no NaN"));
}

#[cfg(feature = "num-bigint")]
mod for_num_bigint {
    use num_bigint::{BigInt, BigUint};

    // The lowest digit stands apart, so that a small number is a short tape.
    payload!(BigUint, |g| {
        let lowest: u64 = g.int(..);
        let higher = g.list(..=8, |g| g.int::<u64>(..));
        higher
            .iter()
            .rev()
            .chain([&lowest])
            .fold(BigUint::ZERO, |number, &digit| (number << 64u8) + digit)
    });
    payload!(BigInt, |g| {
        let size = BigInt::from(BigUint::arbitrary(g));
        if g.bool() { -size } else { size }
    });
}

#[cfg(feature = "chrono")]
mod for_chrono {
    use chrono::{
        DateTime, FixedOffset, Month, NaiveDate, NaiveDateTime, NaiveTime, TimeDelta, Utc, Weekday,
    };

    const IN_RANGE: &str = "it was drawn within the type's range";

    // Dates shrink toward 1970, and reach both ends of the range.
    payload!(NaiveDate, |g| {
        let epoch = NaiveDate::default();
        epoch
            + TimeDelta::days(
                g.int((NaiveDate::MIN - epoch).num_days()..=(NaiveDate::MAX - epoch).num_days()),
            )
    });
    payload!(NaiveTime, |g| {
        NaiveTime::from_num_seconds_from_midnight_opt(g.int(0..86_400), g.int(0..1_000_000_000))
            .expect(IN_RANGE)
    });
    payload!(NaiveDateTime, |g| NaiveDate::arbitrary(g).and_time(NaiveTime::arbitrary(g)));
    payload!(DateTime<Utc>, |g| NaiveDateTime::arbitrary(g).and_utc());
    payload!(FixedOffset, |g| FixedOffset::east_opt(60 * g.int(-1_439..=1_439)).expect(IN_RANGE));
    payload!(DateTime<FixedOffset>, |g| DateTime::<Utc>::arbitrary(g)
        .with_timezone(&FixedOffset::arbitrary(g)));
    payload!(TimeDelta, |g| {
        let most = TimeDelta::MAX.num_seconds() - 1;
        TimeDelta::new(g.int(-most..=most), g.int(0..1_000_000_000)).expect(IN_RANGE)
    });
    payload!(Weekday, |g| Weekday::try_from(g.int(0..7u8)).expect(IN_RANGE));
    payload!(Month, |g| Month::try_from(g.int(1..=12u8)).expect(IN_RANGE));
}

#[cfg(feature = "jiff")]
mod for_jiff {
    use jiff::civil::{Date, DateTime, Time};
    use jiff::tz::{Offset, TimeZone};
    use jiff::{SignedDuration, Timestamp, ZonedDateTime};

    const IN_RANGE: &str = "it was drawn within the type's range";

    payload!(Timestamp, |g| {
        let second = g.int(Timestamp::MIN.as_second()..=Timestamp::MAX.as_second());
        Timestamp::new(second, g.int(0..1_000_000_000)).expect(IN_RANGE)
    });
    payload!(Date, |g| {
        let year = 1970 + g.int(Date::MIN.year() - 1970..=Date::MAX.year() - 1970);
        let first = Date::new(year, g.int(1..=12), 1).expect(IN_RANGE);
        Date::new(year, first.month(), g.int(1..=first.days_in_month())).expect(IN_RANGE)
    });
    payload!(Time, |g| Time::new(
        g.int(0..24),
        g.int(0..60),
        g.int(0..60),
        g.int(0..1_000_000_000)
    )
    .expect(IN_RANGE));
    payload!(DateTime, |g| Date::arbitrary(g).to_datetime(Time::arbitrary(g)));
    payload!(SignedDuration, |g| SignedDuration::new(g.int(..), g.int(0..1_000_000_000)));
    payload!(Offset, |g| Offset::from_seconds(60 * g.int(-1_559..=1_559)).expect(IN_RANGE));
    payload!(ZonedDateTime, |g| Timestamp::arbitrary(g)
        .to_zoned_datetime(TimeZone::fixed(Offset::arbitrary(g))));
}

#[cfg(feature = "serde_json")]
mod for_serde_json {
    use crate::Gen;
    use crate::bounds::Extent;
    use serde_json::{Map, Number, Value};

    payload!(Number, |g| match g.payload_choice(3) {
        0 => g.int::<i64>(..).into(),
        1 => g.int::<u64>(..).into(),
        _ => Number::from_f64(g.float(f64::MIN..=f64::MAX)).expect("it is finite"),
    });
    container!(impl[] Map<String, Value> as map of String => Value);

    // As a field it is payload, so that it takes nothing from the bounds of the tree that holds it.
    payload!(
        Value,
        |g| g.opaque(document),
        fn own_extent(&self) -> Option<Extent> {
            Some(measure(self))
        }
    );

    fn document(g: &mut Gen) -> Value {
        match g.choose(6) {
            0 => Value::Null,
            1 => g.bool().into(),
            2 => g.draw::<Number>().into(),
            3 => g.draw::<String>().into(),
            4 => g.draw::<Vec<Value>>().into(),
            _ => g.draw::<Map<String, Value>>().into(),
        }
    }

    /// Depth counts containers, and nodes count values.
    fn measure(document: &Value) -> Extent {
        let (mut extent, mut pending) = (Extent::default(), vec![(document, 0)]);
        while let Some((value, above)) = pending.pop() {
            let before = pending.len();
            match value {
                Value::Array(items) => pending.extend(items.iter().map(|item| (item, above + 1))),
                Value::Object(members) => {
                    pending.extend(members.values().map(|member| (member, above + 1)))
                }
                _ => {}
            }
            let width = pending.len() - before;
            extent.depth =
                extent.depth.max(above + usize::from(value.is_array() || value.is_object()));
            extent.width = extent.width.max(width);
            extent.nodes += 1;
            extent.leaves += usize::from(width == 0);
        }
        extent
    }
}
