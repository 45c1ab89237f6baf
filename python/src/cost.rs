//! Costs, from and to Python's numbers.

use std::fmt::Display;

use pavane::cover::{Cost, CostError, Problem};
use pyo3::IntoPyObjectExt;
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::PyFloat;

use crate::args::value_error;

/// `value` as a cost, or else an error that calls it `name`. A float is the decimal that it prints.
pub fn from_python(name: impl Display, value: &Bound<PyAny>) -> PyResult<Cost> {
    let is_a = |class| value.is_instance(&value.py().import("numbers")?.getattr(class)?);
    let cost = if let Ok(float) = value.cast::<PyFloat>() {
        float.value().try_into()
    } else if let Ok(integer) = value.extract::<i128>() {
        Ok(integer.into())
    } else if is_a("Rational")? {
        from_ratio(&value.getattr("numerator")?, &value.getattr("denominator")?)
    } else if is_a("Number")? {
        value.str()?.to_cow()?.parse()
    } else {
        return Err(PyTypeError::new_err(format!("{name} is {value:?}, but must be a number")));
    };
    cost.map_err(|error| value_error(format!("{name} is {value:?}: {error}")))
}

fn from_ratio(numerator: &Bound<PyAny>, denominator: &Bound<PyAny>) -> Result<Cost, CostError> {
    let denominator: i128 = denominator.extract().or(Err(CostError::TooPrecise))?;
    let numerator: i128 = numerator.extract().or(Err(CostError::TooLarge))?;
    let is_exact = |&places: &u32| 10i128.pow(places).checked_rem(denominator) == Some(0);
    let places = (0..=Cost::MAX_DIGITS).find(is_exact).ok_or(CostError::TooPrecise)?;
    let units = numerator.checked_mul(10i128.pow(places) / denominator);
    Ok(Cost::new(units.ok_or(CostError::TooPrecise)?, places))
}

/// An `int` if every cost of `problem` is whole, and otherwise a `Decimal`.
pub fn to_python<'py>(
    py: Python<'py>,
    cost: Cost,
    problem: &Problem,
) -> PyResult<Bound<'py, PyAny>> {
    match cost.scaled(0).filter(|_| problem.cost_decimals() == 0) {
        Some(integer) => integer.into_bound_py_any(py),
        None => py.import("decimal")?.getattr("Decimal")?.call1((cost.to_string(),)),
    }
}
