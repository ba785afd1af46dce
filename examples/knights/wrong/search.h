// Board reading and a correct IDA* for the knights puzzle, shared by the wrong solvers here.
// Each of them plants its one fault in its own file.
#pragma once

#include <cstdio>
#include <cstdlib>
#include <utility>
#include <vector>

struct Board {
    char cells[25];  // row by row
    int empty;
};

struct Jump {
    int dr, dc;
};
using Jumps = std::vector<Jump>;

const char GOAL[] = "111110111100*110000100000";
const Jumps ALL_JUMPS = {{1, 2}, {1, -2}, {-1, 2}, {-1, -2}, {2, 1}, {2, -1}, {-2, 1}, {-2, -1}};

inline int read_count() {
    int count;
    if (std::scanf("%d", &count) != 1) std::exit(1);
    return count;
}

inline Board read_board() {
    Board board{};
    for (int square = 0; square < 25; square++) {
        if (std::scanf(" %c", &board.cells[square]) != 1) std::exit(1);
        if (board.cells[square] == '*') board.empty = square;
    }
    return board;
}

// h is the number of misplaced knights; previous is where the empty square was a move ago.
inline bool dfs(Board& board, int empty, int previous, int h, int moves_left, const Jumps& jumps) {
    if (h == 0) return true;
    if (h > moves_left) return false;
    for (Jump jump : jumps) {
        int r = empty / 5 + jump.dr, c = empty % 5 + jump.dc, square = r * 5 + c;
        if (r < 0 || r >= 5 || c < 0 || c >= 5 || square == previous) continue;
        char knight = board.cells[square];
        int next_h = h + (knight != GOAL[empty]) - (knight != GOAL[square]);
        std::swap(board.cells[empty], board.cells[square]);
        bool found = dfs(board, square, empty, next_h, moves_left - 1, jumps);
        std::swap(board.cells[empty], board.cells[square]);
        if (found) return true;
    }
    return false;
}

// Whether the goal is at most `bound` moves away.
inline bool within(Board board, int bound, const Jumps& jumps = ALL_JUMPS) {
    int h = 0;
    for (int square = 0; square < 25; square++)
        h += square != board.empty && board.cells[square] != GOAL[square];
    return dfs(board, board.empty, -1, h, bound, jumps);
}

// The first bound from `first` to `last` that reaches the goal, or -1.
inline int solve(const Board& board, int first = 0, int last = 15, const Jumps& jumps = ALL_JUMPS) {
    for (int bound = first; bound <= last; bound++)
        if (within(board, bound, jumps)) return bound;
    return -1;
}
