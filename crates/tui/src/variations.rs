//! A tree of moves that have been tried, and a place in it.

struct Node {
    action: String,
    parent: usize,
    children: Vec<usize>,
    /// The child that was visited last, which is where "forward" leads.
    favourite: Option<usize>,
}

pub(crate) struct Variations {
    /// The first is the start.
    nodes: Vec<Node>,
    here: usize,
}

impl Variations {
    pub(crate) fn new() -> Self {
        Self {
            nodes: vec![Node { action: String::new(), parent: 0, children: Vec::new(), favourite: None }],
            here: 0,
        }
    }

    fn enter(&mut self, node: usize) {
        let parent = self.nodes[node].parent;
        self.nodes[parent].favourite = Some(node);
        self.here = node;
    }

    pub(crate) fn play(&mut self, action: &str) {
        let known =
            self.nodes[self.here].children.iter().copied().find(|&child| self.nodes[child].action == action);
        let node = known.unwrap_or(self.nodes.len());
        if known.is_none() {
            self.nodes[self.here].children.push(node);
            self.nodes.push(Node {
                action: action.to_owned(),
                parent: self.here,
                children: Vec::new(),
                favourite: None,
            });
        }
        self.enter(node);
    }

    pub(crate) fn back(&mut self) {
        self.here = self.nodes[self.here].parent;
    }

    pub(crate) fn forward(&mut self) {
        self.here = self.nodes[self.here].favourite.unwrap_or(self.here);
    }

    pub(crate) fn go_to_start(&mut self) {
        self.here = 0;
    }

    pub(crate) fn go_to_end(&mut self) {
        self.here = self.ahead().last().unwrap_or(self.here);
    }

    /// From here back to the first move.
    fn behind(&self) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(self.here), |&node| Some(self.nodes[node].parent))
            .take_while(|&node| node != 0)
    }

    fn ahead(&self) -> impl Iterator<Item = usize> {
        std::iter::successors(self.nodes[self.here].favourite, |&node| self.nodes[node].favourite)
    }

    /// The latest move on the way here that has been tried otherwise, and all that were tried there.
    fn fork(&self) -> Option<(usize, &[usize])> {
        self.behind()
            .map(|node| (node, &*self.nodes[self.nodes[node].parent].children))
            .find(|(_, tried)| tried.len() > 1)
    }

    pub(crate) fn next_variation(&mut self) {
        if let Some((node, tried)) = self.fork() {
            self.enter(crate::form::cycled(tried, &node, 1));
        }
    }

    /// The moves that were tried at the latest fork.
    pub(crate) fn alternatives(&self) -> Vec<&str> {
        self.fork().iter().flat_map(|(_, tried)| *tried).map(|&node| &*self.nodes[node].action).collect()
    }

    pub(crate) fn played(&self) -> Vec<&str> {
        let mut played: Vec<_> = self.behind().map(|node| &*self.nodes[node].action).collect();
        played.reverse();
        played
    }

    /// The moves that "forward" would play.
    pub(crate) fn to_come(&self) -> Vec<&str> {
        self.ahead().map(|node| &*self.nodes[node].action).collect()
    }
}
