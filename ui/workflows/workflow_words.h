#pragma once

// What the window calls templates, blocks and the parts of a Workflow.

#include <QCoreApplication>
#include <string>
#include <vector>

#include "engine/plan/review.h"
#include "ui/theme/theme.h"

namespace framemill::ui {

struct TemplateWords {
    std::string name;
    QString purpose;
    QString title;
    QString description;
    QString icon;
};

struct FamilyWords {
    std::string family;
    QString title;
    QString icon;
};

/// The worst that a review says of an entry. The icon is empty if it says nothing.
struct ReviewMark {
    QString icon;
    Token color = Token::Muted;
    QString text;
};

class WorkflowWords {
    Q_DECLARE_TR_FUNCTIONS(WorkflowWords)
public:
    /// All templates, grouped by purpose.
    static std::vector<TemplateWords> templates();
    /// The families of blocks, the most wanted first.
    static std::vector<FamilyWords> families();

    /// "Image Slicer", "Input image", "Output".
    static QString kindOf(const WorkflowDraft& draft, const EntryId& id);
    static QString iconOf(const WorkflowDraft& draft, const EntryId& id);
    /// "slicer › slices".
    static QString nameOf(const Selector& selector);
    /// The problem's message, as a sentence of its own.
    static QString sentenceOf(const Problem& problem);
    static ReviewMark markOf(const plan::Review& review, const EntryId& id);
};

}  // namespace framemill::ui
