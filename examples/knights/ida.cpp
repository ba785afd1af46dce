// Knights (Luogu P2324): the textbook IDA*, correct but unpolished. It recounts the heuristic at
// every node and does not skip the move that undoes the last one.
//
// With --nodes, each line is "answer nodes" and the seconds spent searching go to stderr.
#include <chrono>
#include <cstdio>
#include <cstring>
#include <utility>

const int LIMIT = 15;
const char GOAL[5][6] = {"11111", "01111", "00*11", "00001", "00000"};
const int DR[8] = {1, 1, -1, -1, 2, 2, -2, -2};
const int DC[8] = {2, -2, 2, -2, 1, -1, 1, -1};

char board[5][5];
long long nodes;

int misplaced() {
    int count = 0;
    for (int r = 0; r < 5; r++)
        for (int c = 0; c < 5; c++)
            if (board[r][c] != '*' && board[r][c] != GOAL[r][c]) count++;
    return count;
}

// The empty square is at (r, c).
bool dfs(int r, int c, int depth, int bound) {
    nodes++;
    int h = misplaced();
    if (h == 0) return true;
    if (depth + h > bound) return false;
    for (int i = 0; i < 8; i++) {
        int nr = r + DR[i], nc = c + DC[i];
        if (nr < 0 || nr >= 5 || nc < 0 || nc >= 5) continue;
        std::swap(board[r][c], board[nr][nc]);
        bool found = dfs(nr, nc, depth + 1, bound);
        std::swap(board[r][c], board[nr][nc]);
        if (found) return true;
    }
    return false;
}

int solve(int r, int c) {
    for (int bound = 0; bound <= LIMIT; bound++)
        if (dfs(r, c, 0, bound)) return bound;
    return -1;
}

int main(int argc, char** argv) {
    bool show_nodes = argc > 1 && std::strcmp(argv[1], "--nodes") == 0;
    std::chrono::duration<double> searching{0};
    int t;
    if (std::scanf("%d", &t) != 1) return 1;
    while (t--) {
        int empty_r = 0, empty_c = 0;
        for (int r = 0; r < 5; r++)
            for (int c = 0; c < 5; c++) {
                if (std::scanf(" %c", &board[r][c]) != 1) return 1;
                if (board[r][c] == '*') empty_r = r, empty_c = c;
            }
        nodes = 0;
        auto start = std::chrono::steady_clock::now();
        int answer = solve(empty_r, empty_c);
        searching += std::chrono::steady_clock::now() - start;
        if (show_nodes)
            std::printf("%d %lld\n", answer, nodes);
        else
            std::printf("%d\n", answer);
    }
    if (show_nodes) std::fprintf(stderr, "%.6f\n", searching.count());
}
