#pragma once

#include <memory>
#include <string>
#include <vector>

#include "engine/workflow/block_type.h"
#include "engine/workflow/problems.h"

namespace framemill::inline workflow {

/// A compiled Workflow: a typed graph in the order in which it runs. Immutable, and shared by all workers.
///
/// Every input and every step output is a *column* with one value for each element of its *lineage*. For
/// one image, the lineage of parameters and that of the image have one element each; a step that fans out
/// adds a lineage below its own.
struct Workflow {
    static constexpr int scalarLineage = 0;
    static constexpr int imageLineage = 1;

    struct Lineage {
        int parent = scalarLineage;
        int level = 0;
        /// The step or input that makes it.
        std::string origin;
    };

    struct Column {
        int lineage = scalarLineage;
        Kinds kinds = kind::any;
        /// A null in it skips the steps that read it. A null parameter does not.
        bool nullMeansEmpty = true;
    };

    struct Input {
        enum class Type { Image, VideoMetadata, Parameter, PerImage };

        std::string name;
        Type type = Type::Parameter;
        int column = 0;
        /// A parameter's value, supplied or by default.
        Value value;
        /// Each item brings its own value.
        bool isPerItem = false;
    };

    /// A field whose value is known only when the step runs.
    struct Binding {
        struct Source {
            int column = 0;
            /// The place within `literal`, or -1 for the whole value.
            int element = -1;
        };

        const FieldInfo* field = nullptr;
        /// The list or object whose elements the sources replace.
        Value literal;
        std::vector<Source> sources;
    };

    struct Step {
        std::string name;
        const BlockType* type = nullptr;
        /// Has the constant fields filled in.
        std::shared_ptr<const Block> block;
        std::vector<Binding> bindings;
        /// The columns of the gates that control it.
        std::vector<int> gates;
        /// It runs once for each element of this lineage.
        int lineage = scalarLineage;
        /// Its outputs or, for a gate, its targets. Their columns follow one another from `firstColumn`.
        std::vector<std::string> outputNames;
        int firstColumn = 0;
        /// Some setting comes from another step, so check() could not run before the job.
        bool checksEachCall = false;
        /// It keeps state or follows a step that does, and so must see frames in order.
        bool isOrdered = false;
        /// Some output depends on it.
        bool isUsed = false;

        /// Of the field with this role. Null if there is none, if it does not count, or if only the running
        /// job knows it.
        Value constant(FieldRole role) const;
    };

    struct Output {
        std::string name;
        /// One unnamed column, or all of a step's by name (`$steps.x.*`).
        Named<int> columns;
        bool isWildcard = false;
        int lineage = scalarLineage;
        bool rootCoordinates = true;
    };

    struct ModelUse {
        std::string step;
        std::string modelId;
    };

    /// Those that the definition brings along, one for each step that has one.
    std::vector<std::shared_ptr<const BlockType>> customTypes;
    std::vector<Lineage> lineages;
    std::vector<Column> columns;
    std::vector<Input> inputs;
    std::vector<Step> steps;
    std::vector<Output> outputs;
    /// The models whose ids are known before the job starts.
    std::vector<ModelUse> models;
    /// What Roboflow accepts in silence and is probably a mistake.
    std::vector<Problem> warnings;

    /// Whether a video's frames must pass through runOrderedSteps() one by one.
    bool hasOrderedSteps() const;
    /// Whether some step takes its values from `column`.
    bool isRead(int column) const;
    /// Whether `ancestor` is `lineage` or lies above it.
    bool descendsFrom(int lineage, int ancestor) const;
};

}  // namespace framemill::inline workflow
