#pragma once

#include <memory>

#include "engine/plan/comparison.h"
#include "ui/pictures/picture_view.h"

namespace framemill::ui {

/// One file of a comparison's sample under what one setting found: a box for an object, a path for a track,
/// and a ring around what the setting loses.
class ComparedView : public PictureView {
    Q_OBJECT
public:
    struct Subject {
        /// May be null.
        std::shared_ptr<const plan::Comparison> comparison;
        size_t input = 0;
        size_t outcome = 0;
        /// The outcome against which objects are lost.
        size_t current = 0;
        /// As the job has them.
        std::string bands;
    };

    ComparedView();

    void setSubject(Subject subject);
    QSize sizeHint() const override { return minimumSize(); }

protected:
    void paintOverlay(QPainter& painter) override;

private:
    void paintPath(QPainter& painter, const plan::FoundObject& track) const;
    void paintLoss(QPainter& painter, const plan::FoundObject& object) const;

    Subject m_subject;
    std::filesystem::path m_file;
    BackgroundTask m_loading;
};

}  // namespace framemill::ui
