//! The rings of nodes, and the inverse pair of operations that unlink and relink them.
//!
//! ```text
//! nodes   | a  b  c | a  c | b  c | a  b |     up, down: the live options of an item, a ring
//!           heads     option 0, 1, 2           next: the entries of an option, a ring
//! ```

#[derive(Clone, Copy, Debug)]
pub struct Node {
    pub up: u32,
    pub down: u32,
    pub item: u32,
    pub next: u32,
}

#[derive(Clone, Debug)]
pub struct Rings {
    pub nodes: Vec<Node>,
    /// An item's live options, less those that it still needs: 0 forces them, and less is fatal.
    pub spare: Vec<i32>,
    /// The first `urgent_len` are items that ran out of spare options. There is room for every
    /// node, so that it is written without a branch.
    urgent: Vec<u32>,
    pub urgent_len: usize,
}

impl Rings {
    /// The heads of `items` items, with room for `entries` more nodes.
    pub fn new(items: usize, entries: usize) -> Self {
        let mut nodes = Vec::with_capacity(items + entries);
        nodes.extend((0..items as u32).map(|item| Node { up: item, down: item, item, next: item }));
        Self { nodes, spare: vec![0; items], urgent: vec![0; items + entries + 1], urgent_len: 0 }
    }

    /// Adds an option, last in the ring of each of its `items`.
    #[inline]
    pub fn push_option(&mut self, items: impl Iterator<Item = u32>) {
        let first = self.nodes.len() as u32;
        for (node, item) in (first..).zip(items) {
            self.nodes.push(Node { up: node, down: node, item, next: first });
            self.append(node as usize);
            if node > first {
                self.nodes[node as usize - 1].next = node;
            }
        }
    }

    #[inline]
    pub fn urgent(&self) -> &[u32] {
        &self.urgent[..self.urgent_len]
    }

    /// Lists `item` as urgent if it has no option to spare.
    pub fn review(&mut self, item: usize) {
        self.urgent[self.urgent_len] = item as u32;
        self.urgent_len += usize::from(self.spare[item] <= 0);
    }

    /// Unlinks the options of `item` for which `clashes` holds from their other items, and logs the node of
    /// each. If `HASTY`, gives up and returns false once some item is short of options.
    #[inline(always)]
    pub fn unlink_clashing<const HASTY: bool>(
        &mut self,
        item: u32,
        clashes: impl Fn(u32) -> bool,
        log: &mut Vec<u32>,
    ) -> bool {
        let mut view = self.view();
        let (mut node, mut signs) = (view.nodes[item as usize].down, 0);
        while node != item && (signs >= 0 || !HASTY) {
            let Node { down, next, .. } = view.nodes[node as usize];
            if clashes(node) {
                log.push(node);
                if next != node {
                    signs |= view.unlink(next, node);
                }
            }
            node = down;
        }
        self.urgent_len = view.urgent_len;
        signs >= 0
    }

    /// Unlinks the whole option that has `node`, and logs it. Returns false if that leaves some
    /// item short of options.
    #[inline(always)]
    pub fn unlink_option(&mut self, node: u32, log: &mut Vec<u32>) -> bool {
        log.push(node | WHOLLY);
        let mut view = self.view();

        let signs = view.unlink(node, node);
        self.urgent_len = view.urgent_len;
        signs >= 0
    }

    /// Undoes what was logged, latest first.
    #[inline(always)]
    pub fn relink(&mut self, log: &[u32]) {
        let (nodes, spare) = (&mut self.nodes[..], &mut self.spare[..]);
        for &logged in log.iter().rev() {
            let first = logged_node(logged);
            let second = nodes[first as usize].next;
            if second == logged {
                continue;
            }
            let mut at = if logged == first { second } else { first };
            loop {
                let Node { up, down, item, next } = nodes[at as usize];
                nodes[up as usize].down = at;
                nodes[down as usize].up = at;
                spare[item as usize] += 1;
                at = next;
                if at == first {
                    break;
                }
            }
        }
    }

    /// Empties the ring of every item.
    pub fn empty(&mut self) {
        self.spare.fill(0);
        for head in &mut self.nodes[..self.spare.len()] {
            (head.up, head.down) = (head.item, head.item);
        }
    }

    /// Puts `node` last in the ring of its item.
    #[inline]
    pub fn append(&mut self, node: usize) {
        let item = self.nodes[node].item;
        let up = std::mem::replace(&mut self.nodes[item as usize].up, node as u32);
        self.nodes[up as usize].down = node as u32;
        (self.nodes[node].up, self.nodes[node].down) = (up, item);
        self.spare[item as usize] += 1;
    }

    #[inline(always)]
    fn view(&mut self) -> View<'_> {
        let Self { nodes, spare, urgent, urgent_len } = self;
        View { nodes, spare, urgent, urgent_len: *urgent_len }
    }
}

/// Marks a logged node that was itself unlinked, along with the rest of its option.
const WHOLLY: u32 = 1 << 31;

/// The node that an entry of a log stands for.
#[inline(always)]
pub fn logged_node(logged: u32) -> u32 {
    logged & !WHOLLY
}

/// The fields of [`Rings`] as locals, which stay in registers while links are written.
struct View<'a> {
    nodes: &'a mut [Node],
    spare: &'a mut [i32],
    urgent: &'a mut [u32],
    urgent_len: usize,
}

impl View<'_> {
    /// Unlinks an option's nodes from `at` round to just before `end`. The result is negative if
    /// that leaves some item short of options.
    #[inline(always)]
    fn unlink(&mut self, mut at: u32, end: u32) -> i32 {
        let mut signs = 0;
        loop {
            let Node { up, down, item, next } = self.nodes[at as usize];
            self.nodes[up as usize].down = down;
            self.nodes[down as usize].up = up;
            let spare = self.spare[item as usize] - 1;
            self.spare[item as usize] = spare;
            signs |= spare;
            self.urgent[self.urgent_len] = item;
            self.urgent_len += usize::from(spare <= 0);
            at = next;
            if at == end {
                return signs;
            }
        }
    }
}
