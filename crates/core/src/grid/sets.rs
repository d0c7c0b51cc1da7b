//! Disjoint sets of the numbers from 0, also known as union-find. Each set is known by its smallest member.

#[derive(Clone, Debug, Default)]
pub struct Sets {
    parents: Vec<u32>,
}

impl Sets {
    pub fn new(count: usize) -> Self {
        Self {
            parents: (0..count as u32).collect(),
        }
    }

    #[inline]
    pub fn find(&mut self, mut member: u32) -> u32 {
        loop {
            let parent = self.parents[member as usize];
            if parent == member {
                return member;
            }
            let grandparent = self.parents[parent as usize];
            self.parents[member as usize] = grandparent;
            member = grandparent;
        }
    }

    /// Returns whether the two were apart.
    pub fn join(&mut self, a: u32, b: u32) -> bool {
        let a = self.find(a);
        let b = self.find(b);
        self.parents[a.max(b) as usize] = a.min(b);
        a != b
    }

    /// The number of each member's set, counted in the order of smallest members, and how many sets there are.
    pub fn numbered(self) -> (Vec<u32>, usize) {
        let mut numbers = self.parents;
        let mut count = 0;
        for member in 0..numbers.len() {
            let parent = numbers[member] as usize;
            if parent == member {
                numbers[member] = count;
                count += 1;
            } else {
                // A parent is never larger than its child, so it already holds its set's number.
                numbers[member] = numbers[parent];
            }
        }
        (numbers, count as usize)
    }
}
