// Wrong knights solver: it has room for nine boards, so a tenth is dropped and gets no answer.
// Least failing input: ten goal boards.
#include "search.h"

const int MAX_BOARDS = 9;

int main() {
    Board boards[MAX_BOARDS];
    int t = read_count(), stored = 0;
    while (stored < t && stored < MAX_BOARDS) boards[stored++] = read_board();
    for (int i = 0; i < stored; i++) std::printf("%d\n", solve(boards[i]));
}
