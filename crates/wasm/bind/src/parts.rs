//! What is left out of the trunk.

pub struct Part {
    /// A function belongs to the first part that has a piece of its name. The name has its type arguments.
    /// Which part has a function changes only when it is fetched.
    pub names: &'static [&'static str],
    /// Files under `crates` that are built into the program. Their bytes are missing until the part has come,
    /// so `names` must take in every function that reads them.
    pub files: &'static [&'static str],
}

const fn code(names: &'static [&'static str]) -> Part {
    Part { names, files: &[] }
}

pub const PARTS: &[Part] = &[
    Part {
        names: &["parlour_chickapig::opponents::network::LEARNT"],
        files: &["chickapig/src/opponents/network.bin"],
    },
    Part {
        names: &["parlour_chickapig::opponents::v1::WEIGHTS"],
        files: &["chickapig/src/opponents/v1.bin"],
    },
    Part {
        names: &["parlour_qwirkle::opponents::network::LEARNT"],
        files: &[
            "qwirkle/src/opponents/networks/hex.bin",
            "qwirkle/src/opponents/networks/classic.bin",
            "qwirkle/src/opponents/networks/tiles.bin",
        ],
    },
    Part {
        names: &["parlour_coach::games::Coach>::bank"],
        files: &[
            "coach/src/chickapig/puzzles.txt",
            "coach/src/four/puzzles.txt",
            "coach/src/qwirkle/puzzles.txt",
        ],
    },
    Part {
        names: &["parlour_solver::search::Recurse"],
        files: &["solver/data/standard-network.bin", "solver/data/general-network.bin"],
    },
    // Of the coach, a new game needs the player's record alone.
    code(&[
        "parlour_api::routes::coach",
        "parlour_api::routes::everything",
        "parlour_api::routes::puzzles",
        "parlour_coach::chickapig",
        "parlour_coach::facts",
        "parlour_coach::four",
        "parlour_coach::games",
        "parlour_coach::qwirkle",
        "parlour_coach::review",
        "parlour_coach::study",
        "parlour_coach::task",
        "parlour_four::simulation",
        "parlour_search::mcts",
        "parlour_simulation",
        "parlour_solver",
    ]),
    code(&["parlour_chickapig"]),
    code(&["parlour_qwirkle"]),
    code(&["parlour_four"]),
];
