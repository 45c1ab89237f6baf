//! Which variable to decide next: the one most active in recent conflicts (VSIDS).

use super::trail::Variable;

const ABSENT: u32 = u32::MAX;
/// Activities are scaled down before they pass this.
const LARGEST: f32 = 1e30;

pub struct Order {
    activity: Vec<f32>,
    /// What a conflict adds. It grows, which makes earlier ones fade.
    increment: f32,
    /// A binary heap, the most active first, that holds every free variable and some others.
    heap: Vec<u32>,
    places: Vec<u32>,
}

impl Order {
    /// `activity` is below 1, so it only breaks ties.
    pub fn new(activity: Vec<f32>) -> Self {
        let variables = activity.len();
        let heap = Vec::with_capacity(variables);
        let mut order = Self { activity, increment: 1.0, heap, places: vec![ABSENT; variables] };
        (0..variables).for_each(|variable| order.insert(variable));
        order
    }

    #[inline]
    pub fn insert(&mut self, variable: Variable) {
        if self.places[variable] == ABSENT {
            self.heap.push(variable as u32);
            self.rise(self.heap.len() - 1);
        }
    }

    #[inline]
    pub fn bump(&mut self, variable: Variable) {
        self.activity[variable] += self.increment;
        if self.places[variable] != ABSENT {
            self.rise(self.places[variable] as usize);
        }
    }

    /// Multiplies every activity by `factor`, in effect.
    pub fn decay(&mut self, factor: f32) {
        self.increment /= factor;
        if self.increment > LARGEST {
            self.activity.iter_mut().for_each(|activity| *activity /= LARGEST);
            self.increment /= LARGEST;
        }
    }

    /// Takes out the most active variable.
    #[inline]
    pub fn pop(&mut self) -> Option<Variable> {
        let last = self.heap.pop()?;
        let top = self.heap.first().map_or(last, |&top| top);
        let activity = |variable: u32| self.activity[variable as usize];
        let mut place = 0;
        while let Some(&left) = self.heap.get(2 * place + 1) {
            let right = self.heap.get(2 * place + 2).map_or(left, |&right| right);
            let child = 2 * place + 1 + usize::from(activity(right) > activity(left));
            if activity(self.heap[child]) <= activity(last) {
                break;
            }
            self.heap[place] = self.heap[child];
            self.places[self.heap[place] as usize] = place as u32;
            place = child;
        }
        if top != last {
            (self.heap[place], self.places[last as usize]) = (last, place as u32);
        }
        self.places[top as usize] = ABSENT;
        Some(top as usize)
    }

    #[inline]
    fn rise(&mut self, mut place: usize) {
        let variable = self.heap[place];
        while place > 0 {
            let parent = self.heap[(place - 1) / 2];
            if self.activity[parent as usize] >= self.activity[variable as usize] {
                break;
            }
            (self.heap[place], self.places[parent as usize]) = (parent, place as u32);
            place = (place - 1) / 2;
        }
        (self.heap[place], self.places[variable as usize]) = (variable, place as u32);
    }
}
