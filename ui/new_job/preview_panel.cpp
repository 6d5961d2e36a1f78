#include "ui/new_job/preview_panel.h"

#include <QBoxLayout>
#include <QKeyEvent>
#include <QSlider>
#include <algorithm>

#include "ui/base/messages.h"
#include "ui/base/text.h"
#include "ui/new_job/form_row.h"
#include "ui/new_job/job_draft.h"
#include "ui/new_job/preview_view.h"
#include "ui/widgets/actions.h"
#include "ui/widgets/containers.h"
#include "ui/widgets/label.h"

namespace framemill::ui {
namespace {

/// The magnifier shows the input's own pixels, which are the model's only if nothing has turned them.
bool isUpright(const SeenPicture& seen) {
    return seen.room.area() > 0 && seen.toInput.keepsBoxesUpright() && seen.toInput.matrix[0] > 1e-9 &&
           seen.toInput.matrix[4] > 1e-9;
}

}  // namespace

PreviewPanel::PreviewPanel(JobDraft& draft, QAction* chooseData)
    : m_draft(draft),
      m_view(new PreviewView),
      m_frame(new QSlider(Qt::Horizontal)),
      m_name((new Label({}, TextStyle::Strong))->elided(Qt::ElideMiddle)),
      m_details((new Label({}, TextStyle::Caption, Token::Muted))->elided()),
      m_hint((new Label({}, TextStyle::Caption, Token::Muted))->wrapped()),
      m_content(new QWidget) {
    m_view->setObjectName("preview");
    m_hint->setObjectName("previewHint");
    // Two lines, so that the picture does not move under the pointer when the hint changes.
    m_hint->setMinimumHeight(2 * m_hint->fontMetrics().lineSpacing());
    m_hint->setAlignment(Qt::AlignTop);
    m_frame->setObjectName("previewFrame");
    m_frame->setAccessibleName(tr("Frame of the video"));
    auto* column = new QVBoxLayout(m_content);
    column->setSpacing(spacing::tiny + 2);
    column->addWidget(makeHeader());
    column->addWidget(m_view, 1);
    column->addWidget(m_frame);
    column->addWidget(m_hint);

    auto* empty = new Card;
    empty->body()->addWidget(new EmptyState(
        "image", tr("Drop a folder of images or videos here to see what the job will cost."), chooseData));
    m_empty = empty;
    auto* layout = new QVBoxLayout(this);
    layout->addWidget(m_content);
    layout->addWidget(m_empty);

    connect(&draft, &JobDraft::changed, this, &PreviewPanel::refresh);
    connect(m_frame, &QSlider::valueChanged, this, [this] {
        if (!m_loading.isRunning()) loadPicture();
    });
    connect(&m_view->editor(), &ShapeEditor::changed, this, &PreviewPanel::showHint);
    connect(&m_view->editor(), &ShapeEditor::edited, &draft, &JobDraft::draw);
}

QWidget* PreviewPanel::makeHeader() {
    m_previous =
        makeAction(this, {"previousInput", tr("Previous file"), "chevron-left"}, [this] { step(-1); });
    m_next = makeAction(this, {"nextInput", tr("Next file"), "chevron-right"}, [this] { step(1); });
    auto* header = new QWidget;
    auto* row = new QHBoxLayout(header);
    row->addWidget(m_name);
    row->addWidget(m_details, 1);
    row->addWidget(new ActionButton(m_previous, ButtonLook::IconOnly));
    row->addWidget(new ActionButton(m_next, ButtonLook::IconOnly));
    return header;
}

void PreviewPanel::beginDrawing(size_t shape) {
    m_view->editor().beginDrawing(shape);
    m_view->setFocus();
}

bool PreviewPanel::cancelDrawing() {
    return m_view->editor().cancel();
}

void PreviewPanel::keyPressEvent(QKeyEvent* event) {
    if (event->key() != Qt::Key_Left && event->key() != Qt::Key_Right) return event->ignore();
    (event->key() == Qt::Key_Left ? m_previous : m_next)->trigger();
}

const Finding* PreviewPanel::finding() const {
    const std::span<const Finding> findings = m_draft.findings();
    const auto found = std::ranges::find(findings, m_draft.shownIndex(), &Finding::input);
    return found == findings.end() ? nullptr : &*found;
}

/// Among the sampled inputs while there are any, and round and round.
void PreviewPanel::step(int direction) {
    if (!m_draft.shownInput()) return;
    const std::span<const Finding> findings = m_draft.findings();
    const size_t all = m_draft.inputs()->survey.inputs.size();
    if (finding() && findings.size() > 1)
        m_draft.show(
            findings[(finding() - findings.data() + findings.size() + direction) % findings.size()].input);
    else
        m_draft.show((m_draft.shownIndex() + all + direction) % all);
}

void PreviewPanel::refresh() {
    const bool hasData = m_draft.hasInput() && m_draft.inputError().isEmpty();
    m_content->setVisible(hasData);
    m_empty->setVisible(!hasData);
    followInput();
    showHeader();
    showCuts();
    const Finding* found = finding();
    m_view->setFindings(found && found->row.frame.value_or(0) == m_loadedFrame ? &found->row : nullptr);
    std::vector<Shape> shapes = m_draft.shapes();
    if (!std::ranges::all_of(shapes, &Shape::hasRoom)) shapes.clear();
    m_view->editor().setShapes(std::move(shapes));
}

void PreviewPanel::followInput() {
    const plan::SurveyedInput* shown = m_draft.shownInput();
    const std::filesystem::path file = shown ? m_draft.inputs()->survey.fileOf(shown->input) : "";
    const bool isNew = std::exchange(m_file, file) != file;
    const bool isVideo = shown && shown->input.kind == media::MediaKind::Video;
    m_view->setPlaceholder(m_draft.inputs() ? tr("None of the files can be read.") : tr("Reading the data…"));
    m_frame->setVisible(isVideo);
    if (isNew) {
        m_loadedFrame = -1;
        m_stretch.reset();
        m_pictureError.clear();
        m_view->showPicture({.size = shown ? QSize(shown->size.width, shown->size.height) : QSize()});
        const QSignalBlocker quiet(m_frame);
        m_frame->setRange(0, isVideo ? pluralOf(shown->sourceFrames - 1) : 0);
        m_frame->setPageStep(std::max(m_frame->maximum() / 10, 1));
        m_frame->setValue(0);
    }
    const bool hadFinding = std::exchange(m_hadFinding, finding() != nullptr);
    if (finding() && (isNew || !hadFinding)) m_frame->setValue(int(finding()->row.frame.value_or(0)));
    const std::string& bands = m_draft.settings().bands;
    if (std::exchange(m_bands, bands) != bands || isNew) loadPicture();
}

/// One frame at a time, so that a drag along the slider shows some on its way.
void PreviewPanel::loadPicture() {
    if (m_file.empty()) return m_loading.cancel();
    const int frame = m_frame->value();
    const auto load = [file = m_file, bands = m_bands, frame](const Caller& caller) {
        return frame > 0
                   ? loadFrame(file, frame, viewedSide, caller.stop())
                   : framemill::ui::loadPicture(file, viewedSide, caller.stop(), media::parseBands(bands));
    };
    m_loading.start(
        load,
        [this, frame](Picture picture) {
            m_stretch = picture.stretch;
            m_view->showPicture(std::move(picture));
            m_loadedFrame = frame;
            m_pictureError.clear();
            if (m_frame->value() != frame) loadPicture();
            refresh();
        },
        [this](const Trouble& trouble) {
            m_pictureError = translatedMessage(trouble.message);
            showHint();
        });
}

void PreviewPanel::showHeader() {
    const plan::SurveyedInput* shown = m_draft.shownInput();
    const int64_t files = shown ? std::ssize(m_draft.inputs()->survey.inputs) : 0;
    for (QAction* action : {m_previous, m_next})
        disableBecause(action, files > 1 ? "" : tr("There is no other file."));
    QStringList details;
    if (shown) details << sizeText(shown->size.width, shown->size.height);
    if (m_stretch) details << tr("stretched from %L1 to %L2").arg(m_stretch->low).arg(m_stretch->high);
    if (shown && shown->input.kind == media::MediaKind::Video)
        details << tr("frame %L1").arg(std::max(m_loadedFrame, 0));
    if (finding())
        details << tr("sample %1 of %2")
                       .arg(finding() - m_draft.findings().data() + 1)
                       .arg(m_draft.findings().size());
    else if (files > 1)
        details << tr("file %L1 of %L2").arg(m_draft.shownIndex() + 1).arg(files);
    m_name->setText(shown ? fromPath(shown->input.path) : tr("Preview"));
    m_details->setText(details.join(" · "));
    m_view->setAccessibleName(tr("Preview of %1").arg(m_name->text()));
}

void PreviewPanel::showCuts() {
    const plan::ItemWork* work = m_draft.shownWork();
    const std::shared_ptr<const plan::Outlook>& outlook = m_draft.outlook();
    PreviewView::Cuts cuts;
    if (work) {
        if (!work->grids.empty()) cuts.grid = {outlook, &work->grids.front()};
        if (!outlook->models.empty()) cuts.modelInput = outlook->models.front().inputSize;
        const std::string name = cuts.grid                 ? cuts.grid->step
                                 : outlook->models.empty() ? ""
                                                           : outlook->models.front().step;
        if (const Outline::Step* step = m_draft.outline().find(name))
            if (const SeenPicture seen = m_draft.seenPictures().of(*step); isUpright(seen))
                cuts.picture = seen;
    }
    m_view->setCuts(std::move(cuts));
}

void PreviewPanel::showHint() {
    const ShapeEditor& shapes = m_view->editor();
    const plan::ItemWork* work = m_draft.shownWork();
    QStringList sentences;
    if (m_draft.isTrying())
        sentences << tr("Running a small sample…");
    else if (finding() && !shapes.isDrawing() && finding()->row.frame.value_or(0) == m_frame->value())
        sentences << tr("The sample found %Ln object(s) here.", nullptr, m_view->foundCount());
    if (shapes.hasShapes())
        sentences << shapes.hint();
    else if (work && !work->grids.empty())
        sentences << tr("Overlaps are shaded. Point at a slice, or press S, to see it as the model does.");
    else if (work && !m_draft.outlook()->models.empty())
        sentences << tr("Point at the picture, or press S, to see it as the model does.");
    m_hint->setText(m_pictureError.isEmpty() ? sentences.join(' ') : m_pictureError);
    m_hint->setColor(!m_pictureError.isEmpty()                  ? Token::Danger
                     : shapes.isDrawing() || m_draft.isTrying() ? Token::Accent
                                                                : Token::Muted);
    m_view->setAccessibleDescription(m_hint->text());
}

}  // namespace framemill::ui
