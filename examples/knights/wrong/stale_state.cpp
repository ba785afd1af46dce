// Wrong knights solver: `best` is not reset between boards, so no answer exceeds an earlier one.
// Least failing input: two boards, the goal and then one at distance 1, which gets 0.
#include "search.h"

int main() {
    int best = 16;
    for (int t = read_count(); t > 0; t--) {
        Board board = read_board();
        for (int bound = 0; bound < best; bound++)
            if (within(board, bound)) best = bound;
        std::printf("%d\n", best <= 15 ? best : -1);
    }
}
