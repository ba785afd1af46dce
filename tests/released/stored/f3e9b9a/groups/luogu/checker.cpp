// Compares tokens. Numbers may differ by an absolute or relative error, unless that is negative.
#include "testlib.h"

const double ABSOLUTE_ERROR = 1e-06, RELATIVE_ERROR = 1e-06;
const bool IGNORE_CASE = false;

bool is_number(const std::string& token, double& value) {
    char* end;
    value = strtod(token.c_str(), &end);
    return !*end && token.find_first_not_of("+-.0123456789eE") == std::string::npos;
}

bool alike(const std::string& wanted, const std::string& got) {
    double a, b;
    if (wanted == got || (IGNORE_CASE && lowerCase(wanted) == lowerCase(got))) return true;
    if (!is_number(wanted, a) || !is_number(got, b)) return false;
    if (ABSOLUTE_ERROR >= 0 && fabs(a - b) <= ABSOLUTE_ERROR + 1e-15) return true;
    return RELATIVE_ERROR >= 0 && fabs(a - b) <= (RELATIVE_ERROR + 1e-15) * fabs(a);
}

int main(int argc, char* argv[]) {
    registerTestlibCmd(argc, argv);
    int count = 0;
    while (!ans.seekEof()) {
        std::string wanted = ans.readToken(), got = ouf.readToken();
        count++;
        if (!alike(wanted, got))
            quitf(_wa, "token %d: expected %s, got %s", count, compress(wanted).c_str(), compress(got).c_str());
    }
    quitf(_ok, "%d tokens", count);
}
