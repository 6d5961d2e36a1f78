#include <cmath>
#include <numeric>

#include "engine/workflow/block.h"

namespace framemill::blocks {
namespace {

double dot(const std::vector<double>& first, const std::vector<double>& second) {
    return std::inner_product(first.begin(), first.end(), second.begin(), 0.0);
}

struct CosineSimilarity {
    std::vector<double> first;
    std::vector<double> second;

    void fields(Fields& f) {
        f("embedding_1", first, {.help = FM_TR("block", "A list of numbers."), .required = true});
        f("embedding_2", second, {.help = FM_TR("block", "Another, of the same length."), .required = true});
    }

    void check(const Services&) const {
        if (first.size() == second.size()) return;
        throw FieldError("embedding_2", "it has " + std::to_string(second.size()) +
                                            " numbers, and 'embedding_1' " + std::to_string(first.size()) +
                                            ". Take both from one model.");
    }

    struct Output {
        double similarity = 0;
        void fields(Fields& f) {
            f("similarity", similarity,
              {.help = FM_TR("block", "From -1 to 1. Written as null if an embedding is all zeros.")});
        }
    };

    Output run() const {
        return {dot(first, second) / (std::sqrt(dot(first, first)) * std::sqrt(dot(second, second)))};
    }
};

}  // namespace

void addCosineSimilarity(BlockRegistry& registry) {
    addBlock<CosineSimilarity>(registry, {.type = "roboflow_core/cosine_similarity",
                                          .title = FM_TR("block", "Cosine Similarity"),
                                          .help = FM_TR("block", "Measures how alike two embeddings are.")});
}

}  // namespace framemill::blocks
