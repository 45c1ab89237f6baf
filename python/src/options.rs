//! Builds a cover problem whose items and colours are any hashable Python objects.

use std::fmt;
use std::hash::{Hash, Hasher};

use pavane::cover::{Named, NamedBuilder};
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyList};

use crate::args::{integer, value_error};
use crate::cost;

/// An object that hashes and compares as it would in a `dict`.
#[derive(Clone)]
pub struct Key<'py> {
    pub object: Bound<'py, PyAny>,
    hash: isize,
}

impl<'py> Key<'py> {
    fn new(object: Bound<'py, PyAny>) -> PyResult<Self> {
        Ok(Self { hash: object.hash()?, object })
    }
}

impl Hash for Key<'_> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.hash.hash(state);
    }
}

impl PartialEq for Key<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.object.is(&other.object)
            || (self.hash == other.hash && self.object.eq(&other.object).unwrap_or(false))
    }
}

impl Eq for Key<'_> {}

impl fmt::Debug for Key<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.object.fmt(f)
    }
}

/// A problem as `pavane.Problem` lays it out.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct Statement<'py> {
    primary: Bound<'py, PyList>,
    secondary: Bound<'py, PyList>,
    /// Each item, with its lower and upper bound.
    bounds: Vec<[Bound<'py, PyAny>; 3]>,
    /// Each option's label, its items (in a `dict` if they have colours) and its cost.
    options: Bound<'py, PyAny>,
}

impl<'py> Statement<'py> {
    pub fn build(&self) -> PyResult<Named<Key<'py>>> {
        let keys = |items: &Bound<'py, PyList>| -> PyResult<Vec<_>> {
            items.iter().map(Key::new).collect()
        };
        let mut builder =
            NamedBuilder::new(keys(&self.primary)?, keys(&self.secondary)?).map_err(value_error)?;
        for [item, lower, upper] in &self.bounds {
            let bound = |bound| integer(format_args!("a bound of {item:?}"), bound, 0..=u32::MAX);
            let bounds = bound(lower)?..=bound(upper)?;
            builder.set_bounds(&Key::new(item.clone())?, bounds).map_err(value_error)?;
        }
        let mut entries = Vec::new();
        for option in self.options.try_iter()? {
            self.options.py().check_signals()?;
            let (label, items, cost) = option?.extract::<(Bound<PyAny>, _, _)>()?;
            let cost = cost::from_python(format_args!("the cost of option {label:?}"), &cost)?;
            read_entries(&items, &mut entries)?;
            let added = builder.add_entries(entries.drain(..), cost);
            added.map_err(|invalid| value_error(format!("option {label:?}: {invalid}")))?;
        }
        Ok(builder.build())
    }
}

fn read_entries<'py>(
    items: &Bound<'py, PyAny>,
    entries: &mut Vec<(Key<'py>, Option<Key<'py>>)>,
) -> PyResult<()> {
    if let Ok(colours) = items.cast::<PyDict>() {
        for (item, colour) in colours {
            let colour = (!colour.is_none()).then(|| Key::new(colour)).transpose()?;
            entries.push((Key::new(item)?, colour));
        }
    } else {
        for item in items.try_iter()? {
            entries.push((Key::new(item?)?, None));
        }
    }
    Ok(())
}
