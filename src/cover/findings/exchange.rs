//! Work sharing between the copies of a strategy: a busy one gives some up when another has none.

use std::sync::Mutex;

use crate::cover::tally::lock;

/// The pieces of a search that no copy holds.
pub struct Exchange<T>(Mutex<Market<T>>);

struct Market<T> {
    /// Each is for one copy.
    offers: Vec<Vec<T>>,
    busy: usize,
    idle: usize,
}

/// What the exchange knows of one copy.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Seat {
    #[default]
    Away,
    Busy,
    Idle,
}

pub enum Claim<T> {
    Got(Vec<T>),
    /// Other copies hold all that is left.
    Wait,
    /// The whole search is done.
    Exhausted,
}

impl<T: Clone> Exchange<T> {
    pub fn new(pieces: Vec<T>) -> Self {
        Self(Mutex::new(Market { offers: vec![pieces], busy: 0, idle: 0 }))
    }

    /// Asks for work, on behalf of a copy that has finished all that it held.
    pub fn claim(&self, seat: &mut Seat) -> Claim<T> {
        let mut market = lock(&self.0);
        let offer = market.offers.pop();
        market.change(seat, if offer.is_some() { Seat::Busy } else { Seat::Idle });
        match offer {
            Some(pieces) => Claim::Got(pieces),
            None if market.busy > 0 => Claim::Wait,
            None => Claim::Exhausted,
        }
    }

    /// Whether a copy is idle with nothing on offer.
    pub fn is_wanted(&self) -> bool {
        let market = lock(&self.0);
        market.idle > market.offers.len()
    }

    pub fn offer(&self, pieces: Vec<T>) {
        if !pieces.is_empty() {
            lock(&self.0).offers.push(pieces);
        }
    }

    /// Takes back all that a copy held.
    pub fn give_back(&self, seat: &mut Seat, pieces: Vec<T>) {
        self.offer(pieces);
        lock(&self.0).change(seat, Seat::Away);
    }

    /// The pieces on offer: all that is left, once every copy has given back its own.
    pub fn on_offer(&self) -> Vec<T> {
        lock(&self.0).offers.concat()
    }
}

impl<T> Market<T> {
    fn change(&mut self, seat: &mut Seat, new: Seat) {
        let old = std::mem::replace(seat, new);
        self.busy = self.busy + usize::from(new == Seat::Busy) - usize::from(old == Seat::Busy);
        self.idle = self.idle + usize::from(new == Seat::Idle) - usize::from(old == Seat::Idle);
    }
}
