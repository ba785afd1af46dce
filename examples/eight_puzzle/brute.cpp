// Eight puzzle (Luogu P1379): the reference, a plain breadth-first search that stops at the goal.
#include <iostream>
#include <queue>
#include <string>
#include <unordered_map>
#include <utility>

const std::string GOAL = "123804765";
const int DR[4] = {-1, 1, 0, 0};
const int DC[4] = {0, 0, -1, 1};

int solve(const std::string& start) {
    std::unordered_map<std::string, int> moves{{start, 0}};
    std::queue<std::string> queue;
    for (queue.push(start); !queue.empty(); queue.pop()) {
        std::string board = queue.front();
        int depth = moves[board], blank = board.find('0');
        if (board == GOAL) return depth;
        for (int i = 0; i < 4; i++) {
            int r = blank / 3 + DR[i], c = blank % 3 + DC[i];
            if (r < 0 || r >= 3 || c < 0 || c >= 3) continue;
            std::string next = board;
            std::swap(next[blank], next[r * 3 + c]);
            if (moves.emplace(next, depth + 1).second) queue.push(next);
        }
    }
    return -1;
}

int main() {
    std::string start;
    if (!(std::cin >> start) || start.size() != 9) return 1;
    std::cout << solve(start) << '\n';
}
