// Changes whole words, operators and lines. A change of random bytes seldom gets past a parser.
#include <algorithm>
#include <cstdint>
#include <random>
#include <string>
#include <string_view>
#include <vector>

#include "absl/strings/ascii.h"

extern "C" size_t LLVMFuzzerMutate(uint8_t* data, size_t size, size_t max_size);

namespace {

enum class Piece : uint8_t { kName, kNumber, kOperator, kLine, kOther };

constexpr std::string_view kNumbers[] = {"0",   "1",    "2",  "3",          "4",
                                         "-1",  "17",   "32", "255",        "65536",
                                         "0.5", "1e38", "1u", "0x7fffffff", "0xffffffff"};

Piece PieceStartedBy(char c) {
  if (absl::ascii_isdigit(c)) return Piece::kNumber;
  if (absl::ascii_isalpha(c) || c == '_') return Piece::kName;
  const bool is_operator = std::string_view("+-*/%&|^!~<>=").find(c) != std::string_view::npos;
  return is_operator ? Piece::kOperator : Piece::kOther;
}

std::vector<std::string_view> Split(std::string_view text, Piece wanted) {
  std::vector<std::string_view> pieces;
  while (!text.empty()) {
    const Piece piece = wanted == Piece::kLine ? wanted : PieceStartedBy(text[0]);
    const auto continues = [&](char c) {
      if (piece == Piece::kLine) return c != '\n';
      return piece < Piece::kOperator ? PieceStartedBy(c) < Piece::kOperator
                                      : PieceStartedBy(c) == piece;
    };
    const size_t size = std::find_if_not(text.begin() + 1, text.end(), continues) - text.begin();
    if (piece == wanted) pieces.push_back(text.substr(0, size));
    text.remove_prefix(size);
  }
  return pieces;
}

// Writes `text` to `out`, with one piece replaced by a piece of the same kind from `donor`. Returns
// the new size, or 0 if it cannot.
size_t Graft(std::string_view text, std::string_view donor, uint8_t* out, size_t max_size,
             std::minstd_rand& random) {
  const auto pick = [&](const auto& list) { return list[random() % std::size(list)]; };
  const Piece kind = pick(std::vector{Piece::kName, Piece::kName, Piece::kNumber, Piece::kOperator,
                                      Piece::kLine, Piece::kLine});
  const std::vector<std::string_view> places = Split(text, kind);
  const std::vector<std::string_view> grafts = Split(donor, kind);
  if (places.empty() || grafts.empty()) return 0;

  const std::string_view place = pick(places);
  std::string graft(kind == Piece::kNumber && random() % 2 == 0 ? pick(kNumbers) : pick(grafts));
  if (kind == Piece::kLine && random() % 2 == 0) graft += place;
  if (kind == Piece::kLine && random() % 4 == 0) graft.clear();
  std::string result(text);
  result.replace(place.data() - text.data(), place.size(), graft);
  if (result.size() > max_size) return 0;
  std::ranges::copy(result, out);
  return result.size();
}

}  // namespace

extern "C" size_t LLVMFuzzerCustomMutator(uint8_t* data, size_t size, size_t max_size,
                                          unsigned seed) {
  std::minstd_rand random(seed);
  const std::string text(data, data + size);
  const bool is_binary = text.find('\0') < 8;
  const size_t grafted =
      is_binary || random() % 4 == 0 ? 0 : Graft(text, text, data, max_size, random);
  return grafted != 0 ? grafted : LLVMFuzzerMutate(data, size, max_size);
}

extern "C" size_t LLVMFuzzerCustomCrossOver(const uint8_t* first, size_t first_size,
                                            const uint8_t* second, size_t second_size, uint8_t* out,
                                            size_t max_size, unsigned seed) {
  std::minstd_rand random(seed);
  return Graft(std::string(first, first + first_size), std::string(second, second + second_size),
               out, max_size, random);
}
