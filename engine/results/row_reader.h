#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "engine/results/corrections/corrections.h"
#include "engine/results/migrations/described_positions.h"
#include "engine/results/transform_file.h"

namespace framemill::results {

class FinalClasses;
class ResultSet;

/// Parses rows, and brings their positions from the picture that a model saw back to the input. This is
/// also the one place where the user's corrections are laid over rows. For one thread at a time. Throws
/// StorageError.
class RowReader {
public:
    enum class Version { Corrected, AsFound };

    /// For lines straight from a row file.
    RowReader() : m_described(Value::Object()), m_withoutRecord(Value::Object()) {}
    /// `results` must outlive it. Throws Refusal if the corrections are damaged.
    explicit RowReader(const ResultSet& results, Version version = Version::Corrected);

    const Corrections& corrections() const { return m_corrections; }

    /// From now on, each sighting of a track has the track's final class.
    void useFinalClasses(std::shared_ptr<const FinalClasses> classes) { m_finalClasses = std::move(classes); }

    /// Throws InputError (BadRow).
    ResultRow read(std::string_view line);

    /// Scales an output to a file of this size. Rows without transforms may get their place only now, and
    /// lose it without a size. False if the row cannot have come from such a file.
    bool fit(ResultOutput& output, std::optional<Size> input) const { return m_described.fit(output, input); }
    /// Whether its positions are not the input's until fit() has had the size.
    bool needsInputSize(const ResultOutput& output) const { return m_described.needsInputSize(output); }
    /// Whether its ResultOutput::imageSize is that of the whole input, perhaps resized.
    bool coversInput(const ResultOutput& output) const { return m_described.coversInput(output); }
    /// Whether nothing tells that its positions are the input's.
    bool isInDoubt(const ResultOutput& output) const {
        return output.placing == Placing::None && !m_described.isKnown();
    }

private:
    void correct(ResultRow& row);

    RowParser m_parser;
    std::shared_ptr<const FinalClasses> m_finalClasses;
    std::optional<TransformFile> m_file;
    bool m_rowFileHasRecords = false;
    DescribedPositions m_described;
    /// For a row whose record may be lost.
    DescribedPositions m_withoutRecord;
    const ResultSet* m_results = nullptr;
    Corrections m_corrections;
    /// Of the input that was read last.
    std::string m_correctedInput;
    InputCorrections m_inputCorrections;
};

/// Why RowReader::fit() has failed, as a sentence.
std::string changedFileText(const std::string& input);

}  // namespace framemill::results
