#pragma once

#include <QWidget>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>

#include "engine/media/stretch.h"
#include "ui/base/background.h"

class QSlider;

namespace framemill::ui {

class JobDraft;
class Label;
class PreviewView;
struct Finding;

/// One of the draft's inputs under its slices, shapes and sampled results, and the way to the other inputs.
class PreviewPanel : public QWidget {
    Q_OBJECT
public:
    /// `chooseData` is offered while there is none.
    PreviewPanel(JobDraft& draft, QAction* chooseData);

    void beginDrawing(size_t shape);
    /// Whether there was a drawing to end.
    bool cancelDrawing();

protected:
    void keyPressEvent(QKeyEvent* event) override;

private:
    QWidget* makeHeader();
    void refresh();
    void followInput();
    void loadPicture();
    void showHeader();
    void showCuts();
    void showHint();
    void step(int direction);
    /// Of the shown input; may be null.
    const Finding* finding() const;

    JobDraft& m_draft;
    PreviewView* m_view;
    QSlider* m_frame;
    Label *m_name, *m_details, *m_hint;
    QAction *m_previous = nullptr, *m_next = nullptr;
    QWidget* m_content;
    QWidget* m_empty;

    std::filesystem::path m_file;
    std::string m_bands;
    std::optional<media::Stretch> m_stretch;
    /// The frame that the view has, or -1 until it has a picture of the file.
    int m_loadedFrame = -1;
    bool m_hadFinding = false;
    QString m_pictureError;
    BackgroundTask m_loading;
};

}  // namespace framemill::ui
