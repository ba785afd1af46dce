// Eight puzzle (Luogu P1379): a correct IDA* with the Manhattan distance.
// Input is nine digits, row by row, with 0 for the blank. Output is the fewest moves to 123804765.
// The problem promises that the goal can be reached; where it cannot, this prints -1.
#include <bits/stdc++.h>
using namespace std;

const string GOAL = "123804765";
const int DR[4] = {-1, 1, 0, 0};
const int DC[4] = {0, 0, -1, 1};

string board;
int home[9];  // the goal square of each tile

int distance_home(char tile, int square) {
    int goal = home[tile - '0'];
    return abs(square / 3 - goal / 3) + abs(square % 3 - goal % 3);
}

// No move changes the parity of the number of tile pairs that are out of order.
int parity(const string& s) {
    int inversions = 0;
    for (int i = 0; i < 9; i++)
        for (int j = i + 1; j < 9; j++) inversions += s[j] != '0' && s[i] > s[j];
    return inversions % 2;
}

bool dfs(int blank, int previous, int h, int moves_left) {
    if (h == 0) return true;
    if (h > moves_left) return false;
    for (int i = 0; i < 4; i++) {
        int r = blank / 3 + DR[i], c = blank % 3 + DC[i], square = r * 3 + c;
        if (r < 0 || r >= 3 || c < 0 || c >= 3 || square == previous) continue;
        char tile = board[square];
        int next_h = h + distance_home(tile, blank) - distance_home(tile, square);
        swap(board[blank], board[square]);
        bool found = dfs(square, blank, next_h, moves_left - 1);
        swap(board[blank], board[square]);
        if (found) return true;
    }
    return false;
}

int main() {
    if (!(cin >> board) || board.size() != 9) return 1;
    if (parity(board) != parity(GOAL)) {
        cout << "-1\n";
        return 0;
    }
    for (int square = 0; square < 9; square++) home[GOAL[square] - '0'] = square;
    int h = 0;
    for (int square = 0; square < 9; square++)
        if (board[square] != '0') h += distance_home(board[square], square);
    int bound = h;
    while (!dfs(board.find('0'), -1, h, bound)) bound++;
    cout << bound << '\n';
}
