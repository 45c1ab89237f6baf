//! Many short lists in one allocation.

/// A list of lists, built from first to last.
#[derive(Clone, Debug)]
pub struct Lists<T> {
    /// List `i` is `values[starts[i]..starts[i + 1]]`.
    starts: Vec<u32>,
    values: Vec<T>,
}

impl<T> Default for Lists<T> {
    fn default() -> Self {
        Self { starts: vec![0], values: Vec::new() }
    }
}

impl<T: Copy> Lists<T> {
    /// See [`sort_from`](Self::sort_from).
    pub fn sorted(count: usize, pairs: impl Iterator<Item = (u32, T)> + Clone) -> Self {
        let mut lists = Self::default();
        lists.sort_from(count, pairs);
        lists
    }

    pub fn clear(&mut self) {
        self.starts.truncate(1);
        self.values.clear();
    }

    #[inline]
    pub fn len(&self) -> usize {
        self.starts.len() - 1
    }

    /// The total length of the lists.
    pub fn total(&self) -> usize {
        self.values.len()
    }

    #[inline]
    pub fn push(&mut self, list: impl IntoIterator<Item = T>) {
        self.push_with(|values| values.extend(list));
    }

    /// Adds the list that `append` puts after the values of the others.
    #[inline]
    pub fn push_with(&mut self, append: impl FnOnce(&mut Vec<T>)) {
        append(&mut self.values);
        self.starts.push(self.values.len() as u32);
    }

    #[inline(always)]
    pub fn get(&self, index: usize) -> &[T] {
        &self.values[self.starts[index] as usize..self.starts[index + 1] as usize]
    }

    #[inline(always)]
    pub fn iter(&self) -> impl Iterator<Item = &[T]> + Clone {
        self.starts.windows(2).map(|ends| &self.values[ends[0] as usize..ends[1] as usize])
    }

    /// For each of `count` keys, the indices of the lists that have a value with that key.
    pub fn transposed(&self, count: usize, key: impl Fn(T) -> usize + Copy) -> Lists<u32> {
        let lists = self.iter().zip(0..);
        let pairs =
            lists.flat_map(|(list, index)| list.iter().map(move |&it| (key(it) as u32, index)));
        Lists::sorted(count, pairs)
    }

    /// Becomes `count` lists, each holding in order the values that `pairs` gives with its index.
    pub fn sort_from(&mut self, count: usize, pairs: impl Iterator<Item = (u32, T)> + Clone) {
        // Each start is kept one place late, and so ends up as the start of the next list.
        let Self { starts, values } = self;
        starts.clear();
        starts.resize(count + 2, 0);
        pairs.clone().for_each(|(index, _)| starts[index as usize + 2] += 1);
        for index in 2..starts.len() {
            starts[index] += starts[index - 1];
        }
        if let Some((_, filler)) = pairs.clone().next() {
            values.resize(starts[count + 1] as usize, filler);
        } else {
            values.clear();
        }
        pairs.for_each(|(index, value)| {
            let next = &mut starts[index as usize + 1];
            values[*next as usize] = value;
            *next += 1;
        });
        starts.pop();
    }
}
